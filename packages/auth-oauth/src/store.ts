/**
 * Where tokens are kept. It sees only hashed keys and encrypted values. `replace` is also the lock
 * that lets one process at a time refresh a user's token.
 */
export interface TokenStore {
  /** The latest value, never a cached one. */
  get(key: string): Promise<string | undefined>;
  /**
   * In one atomic step, stores `next` if the key still holds `expected`, and says whether it did.
   * `undefined` stands for no value, on either side but never on both. In SQL, that is an `INSERT …
   * ON CONFLICT DO NOTHING`, or an `UPDATE` or `DELETE` with `WHERE value = expected`.
   */
  replace(key: string, expected: string | undefined, next: string | undefined): Promise<boolean>;
}
