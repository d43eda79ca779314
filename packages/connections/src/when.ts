import { whenTest } from "@internal/helpers";
import type { DynamicContext } from "eve/connections";
import { PoolConfigError } from "./errors.ts";

/** Says whether this caller gets the pool. It runs on every evaluation, so keep it cheap. */
export type PoolCondition = (ctx: DynamicContext) => boolean | Promise<boolean>;

export interface WhenOptions {
  /**
   * Asked before each model call, ahead of the selector, the credential and any cache. Anything but
   * `true`, or a throw, leaves the definition out.
   */
  readonly when?: PoolCondition;
}

/** Checks `when`, and gives a test that never throws. */
export function resolveWhen({ when }: WhenOptions): (ctx: DynamicContext) => Promise<boolean> {
  return whenTest(when, (message) => new PoolConfigError("invalid_option", message));
}
