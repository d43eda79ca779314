import { gateWrites } from "@toolpool/approval";
import {
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  defineMcpClientConnection,
  type McpClientConnectionDefinition,
} from "eve/connections";
import { type Approval, never } from "eve/tools/approval";
import { type CredentialOptions, onlyForEndpoint, resolveAuth } from "./credential.ts";
import { PoolConfigError } from "./errors.ts";
import { refuseUnknownOptions } from "./option-names.ts";
import { type PoolSelector, resolveTarget, type TargetOptions } from "./target.ts";

export interface PoolConnectionOptions
  extends TargetOptions,
    CredentialOptions,
    Omit<McpClientConnectionDefinition, "url" | "auth"> {
  /** Asks before any tool whose `readOnlyHint` is not `true`. An explicit `approval` wins. */
  readonly gateWrites?: boolean;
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
    const { pool, endpoint } = await target(ctx);
    // eve refuses a paused call whose instanceKey has changed, so none replays on another pool.
    const instanceKey = options.instanceKey ? `${pool}:${options.instanceKey}` : pool;
    return defineMcpClientConnection({ ...shared, url: endpoint, auth, instanceKey });
  });
}

function resolveApproval(options: PoolConnectionOptions): Approval {
  if (options.gateWrites !== undefined && typeof options.gateWrites !== "boolean") {
    throw new PoolConfigError(
      "invalid_option",
      '"gateWrites" must be true or false. Pass a policy as "approval".',
    );
  }
  return options.approval ?? (options.gateWrites ? gateWrites : never());
}
