import { PoolConfigError } from "../errors.ts";

/** What is kept of the lookup's answer. Any other field is dropped first. */
export interface TenantAccount {
  /** Stable, not secret, and unique within the tenant. */
  readonly id: string;
  /** The start of the connection's name. Default `id`. */
  readonly name?: string;
  readonly description?: string;
  readonly url?: string;
  /** Whatever else `connection` needs, such as a region or a pool. Never a credential. */
  readonly metadata?: Readonly<Record<string, string | number | boolean>>;
}

const TEXT_FIELDS = ["id", "name", "description", "url"] as const;
const CREDENTIAL_NAME =
  /(?:token|secret|password|credentials?|authorization|(?:api|access|private)[_-]?key)$/i;

/**
 * Only the known fields, so that a database row with a token in it is safe to return.
 *
 * A `url` with a user name or password is refused, and so is a key of `metadata` that looks like a
 * credential's. Either fails the turn with `invalid_account`.
 */
export function checkedAccounts(accounts: readonly TenantAccount[]): TenantAccount[] {
  if (!Array.isArray(accounts)) throw invalid('"accounts" must give a list.');
  const ids = new Set<string>();
  return accounts.map((account: TenantAccount) => {
    if (!account?.id) throw invalid('Each account needs an "id".');
    const given = TEXT_FIELDS.filter((field) => (account[field] ?? undefined) !== undefined);
    const notText = given.find((field) => typeof account[field] !== "string");
    if (notText) throw invalid(`An account's "${notText}" must be a string.`);
    if (ids.has(account.id))
      throw invalid(`Two accounts have the id ${JSON.stringify(account.id)}.`);
    ids.add(account.id);
    const url = URL.parse(account.url ?? "");
    if (url?.username || url?.password) {
      throw invalid('An account\'s "url" must hold no user name or password. Use "auth".');
    }
    for (const [key, value] of Object.entries(account.metadata ?? {})) {
      if (CREDENTIAL_NAME.test(key)) {
        throw invalid(
          `"metadata.${key}" looks like a credential, and eve would save it with the session. Read it in the connection's "getToken".`,
        );
      }
      if (!["string", "number", "boolean"].includes(typeof value)) {
        throw invalid(`"metadata.${key}" must be a string, a number or a boolean.`);
      }
    }
    return {
      ...Object.fromEntries(given.map((field) => [field, account[field]])),
      id: account.id,
      ...(account.metadata && { metadata: { ...account.metadata } }),
    };
  });
}

export function invalid(message: string): PoolConfigError {
  return new PoolConfigError("invalid_account", message);
}
