import { randomUUID } from "node:crypto";
import {
  type Account,
  areDifferentAccounts,
  type Grant,
  GrantKeeper,
  lapsesAt,
  OAuthFailure,
  type Opened,
  quirksOf,
  Sealer,
  TokenClient,
  type Tokens,
  unlessKeyIsLost,
  Vault,
  withReplaced,
} from "@internal/oauth";
import { LRUCache } from "lru-cache";
import type { Logger } from "../../core/logger.ts";
import { oneLine } from "../../core/text.ts";
import type { Token } from "../../sources/credentials/credential.ts";
import type { SignInConfig } from "../../sources/service-config.ts";
import type { Store } from "../../store/store.ts";
import { swapStore } from "../../store/swap-store.ts";
import { type Grantee, type GrantStatus, type Revocation, reasonOf } from "../sign-in-method.ts";
import { signInKey } from "../store-key.ts";
import { Clients, type OwnClient } from "./clients.ts";
import { Discovery, PROVIDER_TIMEOUT_MS, type ServiceAddress } from "./discovery.ts";

export interface OAuthService extends ServiceAddress {
  readonly name: string;
  readonly signIn: SignInConfig;
}

/** What a sign-in asked for, and of whom. */
export interface Terms {
  /** The provider's `location`. */
  readonly issuer: string;
  readonly resource?: string | undefined;
  readonly scopes: readonly string[];
  /** Absent for the config's client, whose secret may change while the grant lasts. */
  readonly client?: OwnClient | undefined;
}

interface ServiceGrant extends Grant, Terms {
  readonly id?: string;
  /** The settings that it was made under. Under others it is not used. */
  readonly settings: string;
}

/** Counted from a grant's last refresh. */
export const GRANT_TTL_MS = 400 * 86_400_000;
// Decrypting costs more than a call does, so there is room for the grants of all who have a session.
const OPENED_BYTES = 16 * 1024 ** 2;

/** One service's grants: encrypted in the store, and kept fresh. */
export class Grants {
  readonly service: OAuthService;
  readonly discovery: Discovery;
  readonly clients: Clients;
  readonly sealer: Sealer;
  readonly #vault: Vault<ServiceGrant>;
  readonly #keeper: GrantKeeper<ServiceGrant>;
  readonly #settings: string;
  readonly #logger: Logger;

  constructor(service: OAuthService, store: Store, logger: Logger) {
    const { clientId, issuer, scopes, resource } = service.signIn;
    this.service = service;
    this.#logger = logger;
    // Stored grants hold this text, so a setting that is absent must add nothing to it.
    const later = resource === undefined ? [] : [resource];
    this.#settings = JSON.stringify([clientId, issuer, scopes.toSorted(), ...later]);
    this.discovery = new Discovery(service, service.signIn);
    this.sealer = new Sealer(() => service.signIn.keys);
    this.clients = new Clients(store, this.sealer, this.discovery.guard);
    const opened = new LRUCache<string, Opened<ServiceGrant>>({
      maxSize: OPENED_BYTES,
      sizeCalculation: ({ storedLength }) => storedLength,
    });
    this.#vault = new Vault(swapStore(store, GRANT_TTL_MS), this.sealer, {
      opened,
      resealsOnRead: true,
    });
    // A refresh may need the provider's metadata first, and the service's after a failure.
    this.#keeper = new GrantKeeper(
      this.#vault,
      (token, grant) => this.#refresh(token, grant),
      3 * PROVIDER_TIMEOUT_MS,
    );
  }

  slotOf(grantee: Grantee): string {
    const { name, url, signIn } = this.service;
    // With `per`, so that a grant made only for locking a service never becomes its shared one.
    return signInKey("grant", name, url, signIn.per, grantee?.key);
  }

  /** A token to send, refreshed if it is due. `undefined` if the grantee must sign in. */
  async accessToken(grantee: Grantee): Promise<Token | undefined> {
    const grant = await this.#keeper.current(this.slotOf(grantee));
    if (grant?.settings !== this.#settings) return undefined;
    return { value: grant.tokens.accessToken, grantId: grant.id };
  }

  /** The grantee's grant, if there is one that opens and was made under these settings. */
  async stored(grantee: Grantee): Promise<ServiceGrant | undefined> {
    const entry = await this.#vault.read(this.slotOf(grantee)).catch(unlessKeyIsLost);
    return entry?.grant.settings === this.#settings ? entry.grant : undefined;
  }

  async status(grantee: Grantee): Promise<GrantStatus> {
    const grant = await this.stored(grantee);
    if (!grant) return { connected: false };
    const { tokens, account, isRejected, refusal } = grant;
    const isSpent = isRejected || (tokens.expiresAt ?? Infinity) <= Date.now();
    const hasRefreshToken =
      tokens.refreshToken && Date.now() < (tokens.refreshExpiresAt ?? Infinity);
    const cannotRefresh = !hasRefreshToken || (refusal && refusal.fault !== "invalid_client");
    if (isSpent && cannotRefresh) return { connected: false };
    return {
      connected: true,
      account: account?.name && oneLine(account.name),
      lapsesAt: lapsesAt(tokens),
    };
  }

  /** Makes the next use refresh, unless this token has been replaced already. */
  reject(grantee: Grantee, accessToken: string): Promise<void> {
    return this.#keeper.reject(this.slotOf(grantee), accessToken);
  }

  async save(grantee: Grantee, terms: Terms, tokens: Tokens, account: Account): Promise<void> {
    const grant = { ...terms, id: randomUUID(), tokens, account, settings: this.#settings };
    const clientOf = ({ issuer, client }: Terms) => JSON.stringify([issuer, client?.id]);
    const earlier = await this.stored(grantee);
    // A grant that works must not give way to one that does not. A person's first is tried by its page.
    if ((earlier || !grantee) && (await this.discovery.rejects(tokens.accessToken))) {
      // Revoking it could end the earlier grant too, if that is the same account's.
      if (!earlier || areDifferentAccounts(earlier.account, account))
        await this.#revokeAll([grant]);
      throw new OAuthFailure(
        "provider_refused",
        `The service "${this.service.name}" did not accept the new sign-in (status 401), so it was not stored. Try another account, or check "scopes" and "resource" in its "signIn".`,
      );
    }
    await this.#revokeAll(await this.#keeper.replace(this.slotOf(grantee), grant, clientOf));
    if (lapsesAt(tokens) === undefined) return;
    const reason = `${terms.issuer} gave no lasting refresh token. Ask for one in the service's "signIn": with "offlineAccess": true, or with the provider's own scope or parameter in "scopes" or "authorizationParams".`;
    this.#warn("A grant will lapse", reason);
  }

  /** Forgets the grant, then asks the provider to end it. */
  async revoke(grantee: Grantee): Promise<Revocation> {
    const slot = this.slotOf(grantee);
    const grant = await this.#keeper.take(slot).catch(unlessKeyIsLost);
    if (grant === null) return { wasSignedIn: false, revoked: false };
    if (grant === undefined) await this.#vault.overwrite(slot, undefined);
    const [revoked = false] = await this.#revokeAll(grant ? withReplaced(grant) : []);
    return { wasSignedIn: true, revoked };
  }

  async close(): Promise<void> {
    if (await this.#keeper.close()) return;
    this.#warn("A refreshed grant was not stored", "Its owner may have to sign in again.");
  }

  async tokenClient({ issuer, resource, scopes, client }: Terms): Promise<TokenClient> {
    const { clientId = "", clientSecret, clientAuthMethod } = this.service.signIn;
    const metadata = await this.discovery.provider(issuer);
    // The standard's default, which a provider that lists its methods may not have.
    const takesBasic =
      metadata.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    const authMethod =
      clientAuthMethod ??
      quirksOf(metadata).authMethod ??
      (takesBasic ? "client_secret_basic" : "client_secret_post");
    return new TokenClient({
      metadata,
      ...(client
        ? { clientId: client.id, clientSecret: client.secret, authMethod: client.authMethod }
        : { clientId, clientSecret, authMethod }),
      resource,
      scopes,
      timeoutMs: PROVIDER_TIMEOUT_MS,
      fetch: this.discovery.guard.fetch,
    });
  }

  /** Forgets a registration that the provider no longer knows, and says whether that was the error. */
  async forgetRefusedClient({ client }: Terms, error: unknown): Promise<boolean> {
    if (!client || !(error instanceof OAuthFailure) || error.fault !== "invalid_client")
      return false;
    await this.clients.forget(client);
    return true;
  }

  async #refresh(refreshToken: string, grant: ServiceGrant): Promise<Tokens | undefined> {
    // Left as it is, for a replica that has the other settings, or for their return.
    if (grant.settings !== this.#settings) {
      throw new OAuthFailure("provider_refused", 'The grant was made under another "signIn".');
    }
    let tokens: Tokens | undefined;
    try {
      tokens = await (await this.tokenClient(grant)).refresh(refreshToken);
    } catch (error) {
      const hasEnded =
        (await this.forgetRefusedClient(grant, error)) || (await this.#hasMovedOn(grant));
      if (!hasEnded) throw error;
    }
    // The record of the grants that it replaced is about to go.
    if (!tokens) void this.#revokeAll(withReplaced(grant).slice(1));
    return tokens;
  }

  /** A provider that the service has left may stay down for good. */
  async #hasMovedOn({ issuer }: ServiceGrant): Promise<boolean> {
    const now = await this.discovery.protection().catch(() => undefined);
    return now !== undefined && now.provider.location !== issuer;
  }

  /** Says of each grant whether its provider has ended it. */
  #revokeAll(grants: readonly ServiceGrant[]): Promise<boolean[]> {
    const revoke = async (grant: ServiceGrant) => {
      // The config's secret must not go to the provider of an earlier config.
      if (!grant.client && grant.settings !== this.#settings) return false;
      try {
        return await (await this.tokenClient(grant)).revoke(grant.tokens);
      } catch (error) {
        this.#warn("A grant was forgotten, but its provider did not revoke it", reasonOf(error));
        return false;
      }
    };
    return Promise.all(grants.map(revoke));
  }

  #warn(message: string, reason: string): void {
    this.#logger.warn({ service: this.service.name, reason }, message);
  }
}
