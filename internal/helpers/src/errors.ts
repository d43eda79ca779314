/** An error with one of a closed set of codes. It is marked with its name, for `isMarked`. */
export class CodedError<Name extends string, Code extends string> extends Error {
  override readonly name: Name;
  readonly code: Code;

  constructor(name: Name, code: Code, message: string) {
    super(message);
    this.name = name;
    this.code = code;
    mark(this, name);
  }
}

/** Why an auth adapter has no token. The message names the fix, and holds no secret. */
export class AdapterError<Code extends string> extends CodedError<"AuthError", Code> {
  constructor(code: Code, message: string) {
    super("AuthError", code, message);
  }
}

/**
 * Marks an error that has to extend another library's class. The mark "AuthError" says that its
 * message holds no secret.
 *
 * @example throw mark(new ConnectionAuthorizationFailedError("crm"), "AuthError");
 */
export function mark<E extends Error>(error: E, name: string): E {
  return Object.defineProperty(error, Symbol.for(`toolpool.${name}`), { value: true });
}

/**
 * Recognises an error where `instanceof` cannot: two copies of a package may be loaded.
 *
 * @example isMarked(error, "DiscoveryError")
 */
export function isMarked(value: unknown, name: string): boolean {
  return typeof value === "object" && value !== null && Symbol.for(`toolpool.${name}`) in value;
}

/**
 * Whether an error is from one of our auth adapters, so that its message may be repeated.
 *
 * @example const reason = isAdapterError(error) ? error.message : kindOf(error);
 */
export function isAdapterError(error: unknown): error is Error {
  return error instanceof Error && isMarked(error, "AuthError");
}

/**
 * Names a foreign error by its code or class. Its message may quote a secret.
 *
 * @example await fetch(url).catch(kindOf) // "ECONNREFUSED"
 */
export function kindOf(error: unknown): string {
  if (!(error instanceof Error)) return "not an Error";
  if ("code" in error && typeof error.code === "string") return error.code;
  return error.cause instanceof Error ? kindOf(error.cause) : error.name;
}
