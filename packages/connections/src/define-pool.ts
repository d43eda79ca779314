import {
  type DynamicPoolConnection,
  poolConnection,
  type StaticPoolConnection,
} from "./pool-connection.ts";
import { type PoolInstructions, poolInstructions } from "./pool-instructions.ts";
import type { DynamicOptions, PoolOptions } from "./pool-options.ts";

export interface PoolDefinition<Connection = StaticPoolConnection | DynamicPoolConnection> {
  /** The default export of `agent/connections/<name>.ts`. */
  readonly connection: Connection;
  /** The default export of `agent/instructions/<name>.ts`. */
  readonly instructions: PoolInstructions;
}

/** A pool's connection and instructions from one set of options, so that they cannot disagree. */
export function definePool(
  options: PoolOptions & DynamicOptions,
): PoolDefinition<DynamicPoolConnection>;
export function definePool(
  options: PoolOptions & { readonly pool?: string },
): PoolDefinition<StaticPoolConnection>;
export function definePool(options: PoolOptions): PoolDefinition;
export function definePool(options: PoolOptions): PoolDefinition {
  return { connection: poolConnection(options), instructions: poolInstructions(options) };
}
