import type { ServiceConfig, StdioServiceConfig } from "../service-config.ts";

const SECRET_NAME = /token|key|secret|pass|auth|credential|bearer|\bpat\b|_pat$/i;
const URL_PASSWORD = /:\/\/[^/:@\s]*:([^@\s]+)@/;

/** The values in a service's config that may be credentials. */
export function secretsIn(config: ServiceConfig): string[] {
  const values =
    config.url === undefined
      ? localSecrets(config)
      : [...Object.values(config.headers), ...new URL(config.url).searchParams.values()];
  return values.map((value) => value.trim().replace(/^(?:bearer|basic) +/i, ""));
}

/** Most of a child's settings are paths and the like, which its errors must be able to name. */
function localSecrets({ env, args }: StdioServiceConfig): string[] {
  const named = [
    ...Object.entries(env),
    // `--token value`, then `--token=value` and `Authorization: value`.
    ...args.map((arg, index) => [args[index - 1]?.match(/^-[\w-]+$/)?.[0], arg]),
    ...args.map((arg) => /^([\w-]+)[=:](.+)/s.exec(arg)?.slice(1) ?? []),
  ];
  return named.flatMap(([name = "", value = ""]) =>
    SECRET_NAME.test(name) ? value : (URL_PASSWORD.exec(value)?.[1] ?? []),
  );
}
