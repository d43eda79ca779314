import { OAuthFailure, quirksOf } from "@internal/oauth";
import type { Store } from "../../store/store.ts";
import type { Grantee } from "../sign-in-method.ts";
import { signInKey } from "../store-key.ts";
import type { Provider } from "./discovery.ts";
import type { Grants, Terms } from "./grants.ts";

const DAY_MS = 86_400_000;
const OFFLINE = "offline_access";
const NO_OFFLINE_MS = 30 * DAY_MS;
const MAX_WANTED_SCOPES = 100;

/** Decides which scopes a grantee's next sign-in asks for. */
export class Scopes {
  readonly #grants: Grants;
  readonly #store: Store;

  constructor(grants: Grants, store: Store) {
    this.#grants = grants;
    this.#store = store;
  }

  /** `suggested` are the service's own, which the config's replace. */
  async choose(
    grantee: Grantee,
    provider: Provider,
    suggested: readonly string[],
  ): Promise<string[]> {
    const { signIn } = this.#grants.service;
    const wanted = await this.#wanted(grantee);
    // Only a grant that is being widened passes its scopes on. An ended one's may no longer exist.
    const held = wanted.length > 0 ? ((await this.#grants.stored(grantee))?.scopes ?? []) : [];
    const asked = new Set([
      ...(signIn.scopes.length > 0 ? signIn.scopes : suggested),
      ...held,
      ...wanted,
    ]);
    const mayAskOffline =
      signIn.offlineAccess ??
      !(
        quirksOf(provider).restrictsOfflineAccess ||
        (await this.#store.get(this.#key("no-offline", grantee)))
      );
    if (!mayAskOffline && !signIn.scopes.includes(OFFLINE)) asked.delete(OFFLINE);
    else if (signIn.offlineAccess) asked.add(OFFLINE);
    // Not on its own, which would take the place of the provider's default scopes.
    else if (asked.size > 0 && provider.scopes_supported?.includes(OFFLINE)) asked.add(OFFLINE);
    return [...asked];
  }

  /** Notes scopes that the service asked for, so that the grantee's next sign-in includes them. */
  async want(grantee: Grantee, scopes: readonly string[]): Promise<void> {
    const all = new Set([...scopes, ...(await this.#wanted(grantee))]);
    const wanted = [...all].slice(0, MAX_WANTED_SCOPES);
    await this.#store.set(this.#key("scopes", grantee), wanted.join(" "), DAY_MS);
  }

  async #wanted(grantee: Grantee): Promise<string[]> {
    const text = await this.#store.get(this.#key("scopes", grantee));
    return text ? text.split(" ") : [];
  }

  /** Also after a failure: a scope that the provider refuses must not spoil every later sign-in. */
  async forgetWanted(grantee: Grantee): Promise<void> {
    await this.#store.delete(this.#key("scopes", grantee)).catch(() => {});
  }

  /** After a refused scope: if it may be the one that the pool added, the next sign-in goes without. */
  async leaveOutOffline(grantee: Grantee, { issuer, scopes }: Terms): Promise<Error | undefined> {
    const { scopes: configured, offlineAccess } = this.#grants.service.signIn;
    const key = this.#key("no-offline", grantee);
    const wasAdded = scopes.includes(OFFLINE) && !configured.includes(OFFLINE) && !offlineAccess;
    if (!wasAdded || (await this.#wanted(grantee)).length > 0) {
      await this.#store.delete(key);
      return undefined;
    }
    await this.#store.set(key, "1", NO_OFFLINE_MS);
    return new OAuthFailure(
      "provider_refused",
      `${issuer} refused a scope (invalid_scope). Sign in again, and ${OFFLINE} is left out. If that helps, set "offlineAccess": false in the service's "signIn". If not, check its "scopes".`,
    );
  }

  #key(kind: "scopes" | "no-offline", grantee: Grantee): string {
    return signInKey(kind, this.#grants.slotOf(grantee));
  }
}
