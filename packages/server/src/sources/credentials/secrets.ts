import { withNetworkVariables } from "../network/inherited-variables.ts";
import type {
  ApiConfig,
  HttpServiceConfig,
  ServiceConfig,
  StdioServiceConfig,
} from "../service-config.ts";

const SECRET_NAME = /token|key|secret|pass|auth|credential|bearer|\bpat\b|_pat$/i;
const URL_PASSWORD = /:\/\/[^/:@\s]*:([^@\s]+)@/;

/** The values in a service's config that may be credentials. */
export function secretsIn(config: ServiceConfig): string[] {
  if ("functions" in config) return [];
  const values = "command" in config ? localSecrets(config) : remoteSecrets(config);
  return values.map((value) => value.trim().replace(/^(?:bearer|basic) +/i, ""));
}

function remoteSecrets(config: HttpServiceConfig | ApiConfig): string[] {
  const urls = [config.url, "openapi" in config && config.openapi];
  const queries = urls.flatMap((url) =>
    typeof url === "string" ? [...new URL(url).searchParams.values()] : [],
  );
  return [...Object.values(config.headers), ...queries];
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
    SECRET_NAME.test(name) ? value : (URL_PASSWORD.exec(value)?.[1] ?? []),
  );
}
