import { kindOf, OAuthError } from "./errors.ts";
import type { Tokens } from "./provider.ts";
import type { Sealer } from "./sealer.ts";
import type { TokenStore } from "./store.ts";

/** What is stored for one user. A change that older code would misread needs a new format. */
export interface Grant {
  readonly tokens: Tokens;
  /** The `state` of the sign-in that it came from. */
  readonly signIn: string;
  /** The account's `sub`, when there was an ID token. */
  readonly subject?: string;
  /** A service answered the access token with 401. */
  readonly isRejected?: boolean;
  /** The access token took the place of a rejected one. */
  readonly isReplacement?: boolean;
  /** Some process is refreshing it, and has until then. */
  readonly lockedUntil?: number;
  /** The provider refused the last refresh, and is not asked again until then. */
  readonly refusal?: { readonly message: string; readonly until: number };
}

/** A grant as it was read, with the stored text that a change to it must still find. */
export interface Entry {
  readonly grant: Grant;
  readonly sealed: string;
}

/** Grants, encrypted on their way to the store. A slot is one user's place in it. */
export class Vault {
  readonly #store: TokenStore;
  readonly #sealer: Sealer;

  constructor(store: TokenStore, sealer: Sealer) {
    this.#store = store;
    this.#sealer = sealer;
  }

  async read(slot: string): Promise<Entry | undefined> {
    const sealed = await this.#get(slot);
    if (sealed === undefined) return undefined;
    return { sealed, grant: await this.#sealer.open<Grant>(sealed, { purpose: "grant", slot }) };
  }

  /** Gives the new entry, or `undefined` if the slot has changed since `entry` was read. */
  async update(slot: string, entry: Entry, grant: Grant): Promise<Entry | undefined> {
    const sealed = await this.#sealer.seal(grant, { purpose: "grant", slot });
    return (await this.#replace(slot, entry.sealed, sealed)) ? { grant, sealed } : undefined;
  }

  /** Does nothing if the slot has changed since `entry` was read. */
  remove(slot: string, entry: Entry): Promise<boolean> {
    return this.#replace(slot, entry.sealed, undefined);
  }

  /** Sets or empties a slot, whatever it holds. */
  async overwrite(slot: string, grant: Grant | undefined): Promise<void> {
    const sealed = grant && (await this.#sealer.seal(grant, { purpose: "grant", slot }));
    await untilSettled(async () => {
      const current = await this.#get(slot);
      return current === sealed || (await this.#replace(slot, current, sealed)) || undefined;
    });
  }

  async #get(slot: string): Promise<string | undefined> {
    // Most database clients say null.
    return (await Promise.try(() => this.#store.get(slot)).catch(storeFailed)) ?? undefined;
  }

  #replace(slot: string, expected: string | undefined, next: string | undefined): Promise<boolean> {
    return Promise.try(() => this.#store.replace(slot, expected, next)).catch(storeFailed);
  }
}

const MAX_CONFLICTS = 20;

/** Repeats a change for as long as it gives `undefined`, which means that another got there first. */
export async function untilSettled<T>(change: () => Promise<T | undefined>): Promise<T> {
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts += 1) {
    const result = await change();
    if (result !== undefined) return result;
  }
  throw new OAuthError(
    "store_unavailable",
    `The token store refused ${MAX_CONFLICTS} changes in a row. Check that its "replace" returns true when it stores a value.`,
  );
}

function storeFailed(error: unknown): never {
  if (OAuthError.is(error)) throw error;
  throw new OAuthError(
    "store_unavailable",
    `The token store failed (${kindOf(error)}). Check that it is reachable, then try again.`,
  );
}
