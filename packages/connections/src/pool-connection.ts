import {
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  defineMcpClientConnection,
  type McpClientConnectionDefinition,
} from "eve/connections";
import { resolveApproval } from "./approval.ts";
import { onlyForEndpoint, resolveAuth } from "./credential.ts";
import { refuseUnknownOptions } from "./option-names.ts";
import { resolveAsUser } from "./people/as-user.ts";
import { signInThroughPool } from "./people/connection-auth.ts";
import {
  type DynamicOptions,
  POOL_OPTION_NAMES,
  type PoolConnectionOptions,
} from "./pool-options.ts";
import { poolChooser } from "./select-pool.ts";
import { resolveTarget } from "./target.ts";
import { resolveToolCall } from "./write-key.ts";

export type StaticPoolConnection = McpClientConnectionDefinition;
export type DynamicPoolConnection = DynamicSentinel<DynamicConnectionResult>;

const PASSED_THROUGH = [
  "experimental",
  "forwardPrincipal",
  "headers",
  "instanceKey",
  "protocolVersionDiscovery",
  "tools",
] as const satisfies readonly (keyof McpClientConnectionDefinition)[];

/**
 * An eve connection to a pool, for `agent/connections/<name>.ts`. It is static for a named pool,
 * and dynamic with `when`, or when `pool` or `url` is a function.
 *
 * @example
 * export default poolConnection({ pool: "assistant", description: "CRM.", gateWrites: true });
 */
export function poolConnection(
  options: PoolConnectionOptions & DynamicOptions,
): DynamicPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions & { readonly pool?: string },
): StaticPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions,
): StaticPoolConnection | DynamicPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions,
): StaticPoolConnection | DynamicPoolConnection {
  refuseUnknownOptions(options, POOL_OPTION_NAMES);
  const approval = resolveApproval(options);
  const choose = poolChooser(options, approval);
  const auth = resolveAuth(options);
  const asUser = resolveAsUser(options);
  const toolCall = resolveToolCall(options);
  const given = PASSED_THROUGH.filter((name) => options[name] !== undefined);
  const shared = {
    ...Object.fromEntries(given.map((name) => [name, options[name]])),
    ...(toolCall !== undefined && { toolCall }),
    ...(asUser && { forwardPrincipal: true }),
    description: options.description,
  };
  const authFor = (url: string) =>
    asUser
      ? signInThroughPool(url, { auth, headers: options.headers, forwardsCaller: true })
      : auth;

  const url = resolveTarget(options);
  if (typeof url === "string" && options.when === undefined) {
    return defineMcpClientConnection({
      ...shared,
      url,
      auth: onlyForEndpoint(authFor(url), url),
      approval,
    });
  }
  return defineDynamic(async (ctx) => {
    const choice = await choose(ctx);
    if (choice === null) return null;
    // After a restart, eve itself refuses a paused call whose instanceKey has changed.
    const { endpoint, ...chosen } = choice;
    return defineMcpClientConnection({
      ...shared,
      ...chosen,
      url: endpoint,
      auth: authFor(endpoint),
    });
  });
}
