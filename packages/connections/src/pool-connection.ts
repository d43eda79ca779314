import { withoutQuery } from "@internal/helpers";
import {
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  defineMcpClientConnection,
  type McpClientConnectionDefinition,
} from "eve/connections";
import { resolveApproval } from "./approval.ts";
import { onlyForEndpoint, resolveAuth } from "./credential.ts";
import { checkFlag, refuseUnknownOptions } from "./option-names.ts";
import {
  type DynamicOptions,
  POOL_OPTION_NAMES,
  type PoolConnectionOptions,
} from "./pool-options.ts";
import { selectOnce } from "./selection.ts";
import { resolveTarget } from "./target.ts";
import { resolveWhen } from "./when.ts";
import { withWriteKey } from "./write-key.ts";

export type StaticPoolConnection = McpClientConnectionDefinition;
export type DynamicPoolConnection = DynamicSentinel<DynamicConnectionResult>;

const PASSED_THROUGH = [
  "experimental",
  "forwardPrincipal",
  "headers",
  "instanceKey",
  "protocolVersionDiscovery",
  "toolCall",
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
  const isWanted = resolveWhen(options);
  const target = resolveTarget(options);
  const auth = resolveAuth(options);
  const given = PASSED_THROUGH.filter((name) => options[name] !== undefined);
  const shared = {
    ...Object.fromEntries(given.map((name) => [name, options[name]])),
    ...(checkFlag(options.idempotentWrites, "idempotentWrites") && {
      toolCall: withWriteKey(options.toolCall),
    }),
    description: options.description,
    approval: resolveApproval(options),
  };

  if (typeof target === "string" && options.when === undefined) {
    return defineMcpClientConnection({
      ...shared,
      url: target,
      auth: onlyForEndpoint(auth, target),
    });
  }
  const pool = typeof options.pool === "string" ? options.pool : undefined;
  const select = typeof target === "string" ? async () => ({ pool, endpoint: target }) : target;
  return defineDynamic(async (ctx) => {
    // `when` is part of the selection, so that a paused call is refused once it no longer holds.
    const { selected, guard } = await selectOnce(ctx, "pool", async (context) =>
      (await isWanted(context)) ? select(context) : null,
    );
    if (selected === null) return null;
    const { endpoint } = selected;
    const place = selected.pool ?? withoutQuery(endpoint);
    // After a restart, eve itself refuses a paused call whose instanceKey has changed.
    const instanceKey = options.instanceKey ? `${place}:${options.instanceKey}` : place;
    const approval = guard(shared.approval, instanceKey);
    return defineMcpClientConnection({ ...shared, url: endpoint, auth, instanceKey, approval });
  });
}
