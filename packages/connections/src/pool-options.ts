import type { FetchInstructionsOptions, InstructionsCacheOptions } from "@toolpool/discovery";
import type { HeadersDefinition, McpClientConnectionDefinition } from "eve/connections";
import type { ApprovalOptions } from "./approval.ts";
import type { CredentialOptions } from "./credential.ts";
import type { AsUserOptions } from "./people/as-user.ts";
import type { PoolSelector, TargetOptions } from "./target.ts";
import type { PoolCondition, WhenOptions } from "./when.ts";

export interface PoolConnectionOptions
  extends TargetOptions,
    WhenOptions,
    CredentialOptions,
    ApprovalOptions,
    AsUserOptions,
    Omit<McpClientConnectionDefinition, "url" | "auth" | "approval"> {
  /** Sends a key with each call, by which a Toolpool server runs a replayed write only once. */
  readonly idempotentWrites?: boolean;
}

export interface PoolInstructionsOptions
  extends TargetOptions,
    WhenOptions,
    CredentialOptions,
    AsUserOptions,
    Pick<InstructionsCacheOptions, "ttlMs" | "onError">,
    Pick<
      FetchInstructionsOptions,
      "protocolVersionDiscovery" | "timeoutMs" | "maxReplyBytes" | "maxInstructionsBytes"
    > {
  /** The name of the connection's file. With it, the model is told how to call the pool's tools. */
  readonly connection?: string;
  /** The name that the endpoint sees in `clientInfo`. Default `"toolpool-instructions"`. */
  readonly clientName?: string;
  /** Extra headers, in any form that eve's connections take. */
  readonly headers?: HeadersDefinition;
}

export interface PoolToolsOptions
  extends Omit<PoolConnectionOptions, "description" | "experimental">,
    Omit<PoolInstructionsOptions, "connection" | "headers" | "protocolVersionDiscovery"> {
  /** A line for the model on what the pool is for. The guidance already names its services. */
  readonly description?: string;
  /** The tools are named `<prefix>__<tool>`. Default `"pool"`. No connection may have this name. */
  readonly prefix?: string;
  /** `false` leaves the guidance out, for an agent that has it from `poolInstructions`. */
  readonly guidance?: boolean;
}

export type PoolOptions = PoolConnectionOptions & PoolInstructionsOptions & PoolToolsOptions;

/** Only a connection needs a description. */
export type DefinePoolOptions = Omit<PoolOptions, "description"> & PoolToolsOptions;

/** Any one of these makes a connection dynamic. */
export type DynamicOptions =
  | { readonly pool: PoolSelector }
  | { readonly url: () => string }
  | { readonly when: PoolCondition };

// One list for every factory, so that one options object can be given to each.
export const POOL_OPTION_NAMES: Record<keyof PoolOptions, true> = {
  allowInsecureHttp: true,
  approval: true,
  asUser: true,
  auth: true,
  clientName: true,
  connection: true,
  description: true,
  experimental: true,
  forwardPrincipal: true,
  gateWrites: true,
  getToken: true,
  guidance: true,
  headers: true,
  idempotentWrites: true,
  instanceKey: true,
  maxInstructionsBytes: true,
  maxReplyBytes: true,
  onError: true,
  pool: true,
  prefix: true,
  protocolVersionDiscovery: true,
  timeoutMs: true,
  toolCall: true,
  tools: true,
  ttlMs: true,
  url: true,
  when: true,
};
