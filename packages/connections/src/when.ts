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
  if (when === undefined) return async () => true;
  if (typeof when !== "function") {
    throw new PoolConfigError(
      "invalid_option",
      '"when" must be a function of the session, such as "(ctx) => ctx.session.auth.current !== null".',
    );
  }
  return async (ctx) => {
    try {
      const answer: unknown = await when(ctx);
      return answer === true;
    } catch (error) {
      // Only its kind: an author's error may quote a credential.
      const kind = error instanceof Error ? error.name : typeof error;
      console.warn(`[toolpool] "when" threw (${kind}), so the pool was left out.`);
      return false;
    }
  };
}
