import { namesSecret, type Setting, secretsInSettings } from "@internal/helpers";
import { withNetworkVariables } from "../network/inherited-variables.ts";
import type {
  ApiConfig,
  HttpServiceConfig,
  ServiceConfig,
  StdioServiceConfig,
} from "../service-config.ts";

const PLAIN_NAME = /^(?:accept|content-|user-agent)|version$/i;
// Anything shorter could be an ordinary word of an error.
const SHORTEST_DOUBTFUL = 8;

/**
 * The credentials in a service's config.
 *
 * These are a header, variable, flag or query parameter that is named as one, a password in a URL
 * or a connection string, and a random value under a name that says nothing. With `functions`, each
 * variable of the process that is named as a secret counts too.
 */
export function secretsIn(config: ServiceConfig): string[] {
  const variables = Object.entries(process.env).flatMap(([name, value]): Setting[] =>
    value && (namesSecret(name) || /:\/\/[^/]*@/.test(value)) ? [[name, value]] : [],
  );
  // A function takes its keys from the process's own variables.
  if ("functions" in config) return secretsInSettings(variables);
  const settings = settingsOf(config);
  // `${CRM_TOKEN}` says what it is, wherever it was filled in.
  const filledIn = secretsInSettings(variables).filter((secret) =>
    settings.some(([, value]) => value.includes(secret)),
  );
  return [...secretsInSettings(settings), ...filledIn];
}

/** Values that neither name nor shape shows to be credentials, in places where those are put. */
export function doubtfulIn(config: ServiceConfig): string[] {
  if ("functions" in config) return [];
  const settings =
    "command" in config
      ? localSettings(config).filter(([name]) => namesSecret(name))
      : [...Object.entries(config.headers), ...urlsOf(config).flatMap(queryOf)];
  return settings
    .filter(([name, value]) => value.length >= SHORTEST_DOUBTFUL && !PLAIN_NAME.test(name))
    .map(([, value]) => value);
}

function settingsOf(config: StdioServiceConfig | HttpServiceConfig | ApiConfig): Setting[] {
  if ("command" in config) return localSettings(config);
  const { clientSecret, keys = [] } = config.signIn ?? {};
  return [
    ...Object.entries(config.headers),
    ...urlsOf(config).map((url): Setting => ["openapi" in config ? "url" : "mcp_url", url]),
    ...[clientSecret ?? "", ...keys].map((secret): Setting => ["secret", secret]),
  ];
}

function urlsOf(config: HttpServiceConfig | ApiConfig): string[] {
  const urls = [config.url, "openapi" in config && config.openapi];
  return urls.filter((url) => typeof url === "string");
}

function queryOf(url: string): Setting[] {
  return [...new URL(url).searchParams];
}

function localSettings({ env, args }: StdioServiceConfig): Setting[] {
  const flags = args.map((arg, index): Setting => {
    // `--token=value` and `Authorization: value`, or else `--token value`.
    const [, name, value] = /^([\w-]+)(?:=(?=[^=])|:(?!\/\/))(.+)/s.exec(arg) ?? [];
    const flag = /^-[\w-]+$/.exec(args[index - 1] ?? "")?.[0] ?? "";
    if (arg.startsWith("-")) return [name ?? "", value ?? ""];
    return name && value && !namesSecret(flag) ? [name, value] : [flag, arg];
  });
  return [...Object.entries(withNetworkVariables(env)), ...flags];
}
