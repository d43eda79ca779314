export type PoolConfigErrorCode =
  | "missing_url"
  | "invalid_url"
  | "insecure_url"
  | "stale_build"
  | "invalid_pool"
  | "invalid_spec"
  | "invalid_account"
  | "invalid_option";

// A marker rather than `instanceof`: a bundler may load two copies of this package.
const MARKER = Symbol.for("toolpool.PoolConfigError");

/** A mistake in a pool's options or environment. The message names the fix. */
export class PoolConfigError extends Error {
  override readonly name = "PoolConfigError";
  readonly code: PoolConfigErrorCode;

  constructor(code: PoolConfigErrorCode, message: string) {
    super(message);
    this.code = code;
    Object.defineProperty(this, MARKER, { value: true });
  }

  static is(value: unknown): value is PoolConfigError {
    return typeof value === "object" && value !== null && MARKER in value;
  }
}
