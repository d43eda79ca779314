import {
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  defineMcpClientConnection,
  type McpClientConnectionDefinition,
} from "eve/connections";
import { type ApprovalOptions, resolveApproval } from "./approval.ts";
import { type CredentialOptions, onlyForEndpoint, resolveAuth } from "./credential.ts";
import { checkFlag, refuseUnknownOptions } from "./option-names.ts";
import { selectOnce } from "./selection.ts";
import { type PoolSelector, resolveTarget, type TargetOptions } from "./target.ts";
import { withWriteKey } from "./write-key.ts";

export interface PoolConnectionOptions
  extends TargetOptions,
    CredentialOptions,
    ApprovalOptions,
    Omit<McpClientConnectionDefinition, "url" | "auth" | "approval"> {
  /** Sends a key with each call, by which a Toolpool server runs a replayed write only once. */
  readonly idempotentWrites?: boolean;
}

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
 * and dynamic for a selector.
 */
export function poolConnection(
  options: PoolConnectionOptions & { readonly pool?: string },
): StaticPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions & { readonly pool: PoolSelector },
): DynamicPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions,
): StaticPoolConnection | DynamicPoolConnection;
export function poolConnection(
  options: PoolConnectionOptions,
): StaticPoolConnection | DynamicPoolConnection {
  refuseUnknownOptions(options);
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

  if (typeof target === "string") {
    return defineMcpClientConnection({
      ...shared,
      url: target,
      auth: onlyForEndpoint(auth, target),
    });
  }
  return defineDynamic(async (ctx) => {
    const { selected, guard } = await selectOnce(ctx, "pool", target);
    const { pool, endpoint } = selected;
    // After a restart, eve itself refuses a paused call whose instanceKey has changed.
    const instanceKey = options.instanceKey ? `${pool}:${options.instanceKey}` : pool;
    const approval = guard(shared.approval, instanceKey);
    return defineMcpClientConnection({ ...shared, url: endpoint, auth, instanceKey, approval });
  });
}
