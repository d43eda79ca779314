import { unescape as percentDecoded } from "node:querystring";
import { withNetworkVariables } from "../network/inherited-variables.ts";
import type {
  ApiConfig,
  HttpServiceConfig,
  ServiceConfig,
  StdioServiceConfig,
} from "../service-config.ts";

const SECRET_NAME = /token|key|secret|pass|pwd|auth|credential|bearer|cookie|\bpat\b|_pat$/i;
const URL_PASSWORD = /:\/\/[^/:@\s]*:([^@\s]+)@/g;
// As in a URL's query, a connection string, or headers that are written as JSON.
const NAMED_VALUE = /([\w-]+)"?(?:=|: *")([^"&;]+)/g;

/** The values in a service's config that may be credentials. */
export function secretsIn(config: ServiceConfig): string[] {
  if ("functions" in config) return [];
  const values = "command" in config ? localSecrets(config) : remoteSecrets(config);
  return [...new Set(values.map((value) => value.trim().replace(/^(?:bearer|basic) +/i, "")))];
}

/** A service quotes a credential as it read it: without its scheme, decoded, or one cookie alone. */
function withParts(value: string): string[] {
  const basic = /^\s*basic +(\S+)/i.exec(value)?.[1] ?? "";
  const password = Buffer.from(basic, "base64")
    .toString()
    .replace(/^[^:]*:/, "");
  const afterScheme = /^\s*[a-z-]+ +(\S+)\s*$/i.exec(value)?.[1] ?? "";
  const fields = [...value.matchAll(/="?([^"=;,\s][^";,\s]*)/g)].map(([, field = ""]) => field);
  return [value, password, afterScheme, ...fields].filter(Boolean);
}

/** The secrets inside a setting that is no secret as a whole. */
function embeddedIn(value: string): string[] {
  const passwords = [...value.matchAll(URL_PASSWORD)].map(([, password = ""]) => password);
  const named = [...value.matchAll(NAMED_VALUE)].flatMap(([, name = "", inner = ""]) =>
    SECRET_NAME.test(name) ? withParts(inner) : [],
  );
  return [...passwords, ...named].flatMap((secret) => [secret, percentDecoded(secret)]);
}

function remoteSecrets(config: HttpServiceConfig | ApiConfig): string[] {
  const urls = [config.url, "openapi" in config && config.openapi];
  const queries = urls.flatMap((url) =>
    typeof url === "string" ? [...new URL(url).searchParams.values()] : [],
  );
  const headers = Object.entries(config.headers).flatMap(([name, value]) =>
    SECRET_NAME.test(name) ? withParts(value) : value,
  );
  return [...headers, ...queries];
}

/** Most of a child's settings are paths and the like, which its errors must be able to name. */
function localSecrets({ env, args }: StdioServiceConfig): string[] {
  const named = [
    ...Object.entries(withNetworkVariables(env)),
    // `--token value`, then `--token=value` and `Authorization: value`.
    ...args.map((arg, index) => [args[index - 1]?.match(/^-[\w-]+$/)?.[0], arg]),
    ...args.map((arg) => /^([\w-]+)[=:](.+)/s.exec(arg)?.slice(1) ?? []),
  ];
  return named.flatMap(([name = "", value = ""]) =>
    SECRET_NAME.test(name) ? [...withParts(value), ...embeddedIn(value)] : embeddedIn(value),
  );
}
