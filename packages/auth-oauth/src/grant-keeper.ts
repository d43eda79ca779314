import { OAuthError } from "./errors.ts";
import type { Provider, Tokens } from "./provider.ts";
import { type Entry, type Grant, untilSettled, type Vault } from "./vault.ts";

const REFRESH_EARLY_MS = 30_000;
const LOCK_MARGIN_MS = 10_000;
const LOCK_POLL_MS = 100;
const REFUSAL_HOLD_MS = 60_000;
const LATE_REJECTION_MS = 5000;

/** When a token is due for refresh: shortly before it expires, and never in its first half. */
export function refreshAt({ expiresAt, issuedAt, refreshToken }: Tokens): number | undefined {
  if (expiresAt === undefined || refreshToken === undefined) return expiresAt;
  return expiresAt - Math.min(REFRESH_EARLY_MS, (expiresAt - issuedAt) / 2);
}

/**
 * Keeps each user's access token fresh. A provider that rotates refresh tokens ends the grant when
 * one is used twice, so a refresh first takes a lock in the store, which every process shares.
 */
export class GrantKeeper {
  readonly #vault: Vault;
  readonly #provider: Provider;
  readonly #lockMs: number;
  readonly #lookups = new Map<string, Promise<Grant | null>>();
  /** Refreshes that the store failed to take. Each holds the only copy of a rotated token. */
  readonly #unsaved = new Map<string, { readonly locked: Entry; readonly grant: Grant }>();

  constructor(vault: Vault, provider: Provider, timeoutMs: number) {
    this.#vault = vault;
    this.#provider = provider;
    // A refresh may need discovery first.
    this.#lockMs = 2 * timeoutMs + LOCK_MARGIN_MS;
  }

  /** A grant whose access token can be sent, or `null` if the user must sign in. */
  current(slot: string): Promise<Grant | null> {
    const running = this.#lookups.get(slot);
    if (running) return running;
    const lookup = untilSettled(() => this.#lookUp(slot)).finally(() => {
      if (this.#lookups.get(slot) === lookup) this.#lookups.delete(slot);
    });
    this.#lookups.set(slot, lookup);
    return lookup;
  }

  /** Takes note of a 401, so that the next lookup refreshes. */
  async reject(slot: string): Promise<void> {
    const entry = await this.#vault.read(slot);
    if (entry && canBeRejected(entry.grant)) {
      await this.#vault.update(slot, entry, { ...entry.grant, isRejected: true });
    }
    // A lookup that began earlier may still give the rejected token.
    this.#lookups.delete(slot);
  }

  /** Removes a grant and gives it, after any refresh, so that its tokens are the latest. */
  take(slot: string): Promise<Grant | null> {
    return untilSettled(async () => {
      const entry = await this.#readUnlocked(slot);
      if (!entry) return null;
      return (await this.#vault.remove(slot, entry)) ? entry.grant : undefined;
    });
  }

  async #lookUp(slot: string): Promise<Grant | null | undefined> {
    const entry = await this.#readUnlocked(slot);
    if (!entry) return null;
    const { lockedUntil: _expired, refusal, ...grant } = entry.grant;
    const { refreshToken } = grant.tokens;
    if (isUsable(grant, refreshAt(grant.tokens))) return grant;
    if (refreshToken === undefined) return null;
    if (refusal && Date.now() < refusal.until) {
      return usableOrThrow(grant, new OAuthError("provider_refused", refusal.message));
    }
    const lockedUntil = Date.now() + this.#lockMs;
    const locked = await this.#vault.update(slot, entry, { ...grant, lockedUntil });
    return locked && this.#refresh(slot, locked, refreshToken);
  }

  async #refresh(
    slot: string,
    locked: Entry,
    refreshToken: string,
  ): Promise<Grant | null | undefined> {
    const { lockedUntil: _ours, ...before } = locked.grant;
    let tokens: Tokens | undefined;
    try {
      tokens = await this.#provider.refresh(refreshToken);
    } catch (error) {
      const isRefusal =
        OAuthError.is(error) && /^(provider_refused|access_denied)$/.test(error.code);
      const refusal = isRefusal
        ? { message: error.message, until: Date.now() + REFUSAL_HOLD_MS }
        : undefined;
      return (
        (await this.#unlock(slot, locked, { ...before, refusal })) && usableOrThrow(before, error)
      );
    }
    if (!tokens) return (await this.#vault.remove(slot, locked)) ? null : undefined;
    const { signIn, subject, isRejected } = before;
    return this.#unlock(slot, locked, { signIn, subject, tokens, isReplacement: isRejected });
  }

  /** Gives `undefined` if a new sign-in has taken the slot meanwhile. */
  async #unlock(slot: string, locked: Entry, grant: Grant): Promise<Grant | undefined> {
    try {
      return (await this.#vault.update(slot, locked, grant))?.grant;
    } catch (error) {
      this.#unsaved.set(slot, { locked, grant });
      throw error;
    }
  }

  async #readUnlocked(slot: string): Promise<Entry | undefined> {
    const unsaved = this.#unsaved.get(slot);
    this.#unsaved.delete(slot);
    if (unsaved) await this.#unlock(slot, unsaved.locked, unsaved.grant);
    for (;;) {
      const entry = await this.#vault.read(slot);
      if ((entry?.grant.lockedUntil ?? 0) <= Date.now()) return entry;
      await new Promise((resolve) => setTimeout(resolve, LOCK_POLL_MS));
    }
  }
}

function canBeRejected({ isRejected, isReplacement, lockedUntil = 0, tokens }: Grant): boolean {
  if (isRejected || Date.now() < lockedUntil) return false;
  // eve does not say which token was refused, and calls in flight still report the old one.
  return !isReplacement || Date.now() >= tokens.issuedAt + LATE_REJECTION_MS;
}

function isUsable({ isRejected }: Grant, until = Infinity): boolean {
  return !isRejected && Date.now() < until;
}

/** A refresh starts early, so its failure need not cost the token's last seconds. */
function usableOrThrow(grant: Grant, error: unknown): Grant {
  if (isUsable(grant, grant.tokens.expiresAt)) return grant;
  throw error;
}
