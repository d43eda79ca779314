import { CodedError, isMarked } from "@internal/helpers";

export type PoolConfigErrorCode =
  | "missing_url"
  | "invalid_url"
  | "insecure_url"
  | "stale_build"
  | "invalid_pool"
  | "invalid_spec"
  | "invalid_account"
  | "invalid_option";

/**
 * A mistake in a pool's options or environment. The message names the fix.
 *
 * @example if (PoolConfigError.is(error) && error.code === "missing_url") showSetup();
 */
export class PoolConfigError extends CodedError<"PoolConfigError", PoolConfigErrorCode> {
  constructor(code: PoolConfigErrorCode, message: string) {
    super("PoolConfigError", code, message);
  }

  static is(value: unknown): value is PoolConfigError {
    return isMarked(value, "PoolConfigError");
  }
}
