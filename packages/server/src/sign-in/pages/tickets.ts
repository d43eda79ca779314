import { hash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Sealer } from "@internal/oauth";
import type { Person } from "../../core/call-context.ts";
import type { LinkRequest } from "../../core/outcome.ts";
import type { Store } from "../../store/store.ts";
import type { Offer } from "../sign-in-method.ts";
import { signInKey } from "../store-key.ts";

/** One sign-in that was asked for. Without a person it is for the pool's own grant. */
export interface Ticket {
  readonly service: string;
  readonly agent?: string | undefined;
  readonly person?: Person | undefined;
  /** The server's address in a browser, with no slash at its end. */
  readonly base: string;
  readonly returnUrl?: string | undefined;
  readonly offer: Offer;
  /** Set on a link to the accounts page: the pool whose services it lists. */
  readonly pool?: string | undefined;
  /** The accounts page that this sign-in was started on. */
  readonly accountsUrl?: string | undefined;
}

/** A sign-in whose person has agreed, and is now at the provider. */
export interface Visit {
  readonly ticket: Ticket;
  readonly id: string;
  /** The cookie of the browser that agreed. */
  readonly browser: string;
  readonly resume: string;
}

export interface Link {
  /** Names the sign-in, and gives no access to it. */
  readonly id: string;
  readonly url: string;
  readonly expiresAt: Date;
}

export type Ending = "signed_in" | "refused" | "failed";

/** What the last page says beside the ending. */
export interface Details {
  readonly reason?: string | undefined;
  /** The provider gave a grant, and the service then refused it or did not answer. */
  readonly service?: "rejects" | "silent" | undefined;
}

interface Expiring<T> {
  readonly value: T;
  readonly expiresAt: number;
}

/**
 * For a call that is about to be sent again: a service's links that the person is to be shown, that
 * they have opened them, or that they have closed the accounts page.
 */
type Note = "asked" | "opened" | "closed";
type Sealed = "link" | "callback" | "provider-page" | Note;

// A host asks for a note, or sends its call again, at once.
const NOTE_MS = 60_000;
export const LINK_MS = 600_000;
export const VISIT_MS = 900_000;
/** How long a link is remembered, so that its page can say what became of it. */
export const HISTORY_MS = 86_400_000;
const POLL_MS = 250;
const SECRET = /^[\w-]{43}$/;

/**
 * Sign-ins under way. All is in the store, so any replica can take any step. Each record is
 * encrypted with the secret in its URL, and stored under that secret's hash.
 */
export class Tickets {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async issue(ticket: Ticket): Promise<Link> {
    const secret = newSecret();
    const expiresAt = await this.#put("link", secret, ticket, LINK_MS, HISTORY_MS);
    return { id: idOf(secret), url: `${ticket.base}/sign-in/${secret}`, expiresAt };
  }

  /** Looking does not use a link up: chat apps open links to show a preview. */
  ticketAt(secret: string): Promise<Expiring<Ticket> | undefined> {
    return this.#open("link", secret);
  }

  async expect(state: string, visit: Visit): Promise<void> {
    await this.#put("callback", state, visit, VISIT_MS, HISTORY_MS);
  }

  visitAt(state: string): Promise<Expiring<Visit> | undefined> {
    return this.#open("callback", state);
  }

  /** Uses a secret up. Of any number of racing callers, one gets `true`. */
  useUp(secret: string, browser: string): Promise<boolean> {
    return this.#store.setIfAbsent(signInKey("used", secret), idOf(browser), HISTORY_MS);
  }

  async usedBy(secret: string, browser = ""): Promise<"nobody" | "this browser" | "another"> {
    const user = await this.#store.get(signInKey("used", secret));
    if (user === undefined) return "nobody";
    return user === idOf(browser) ? "this browser" : "another";
  }

  /** Keeps the provider's page for the browser that was sent there, which may have clicked twice. */
  async keepProviderPage(
    secret: string,
    providerPage: { browser: string; url: string },
  ): Promise<void> {
    await this.#put("provider-page", secret, providerPage, VISIT_MS);
  }

  async providerPage(secret: string, browser: string | undefined): Promise<string | undefined> {
    const kept = await this.#get<{ browser: string; url: string }>("provider-page", secret);
    const isOpen = kept && kept.browser === browser && !(await this.endingOf(idOf(secret)));
    return isOpen ? kept.url : undefined;
  }

  async keepNote(kind: Note, owner: readonly string[], note: unknown): Promise<void> {
    await this.#put(kind, secretOf(owner), { note }, NOTE_MS);
  }

  /** A note is given once. */
  async takeNote<T>(kind: Note, owner: readonly string[]): Promise<T | undefined> {
    const kept = await this.#get<{ note: T }>(kind, secretOf(owner));
    if (kept) await this.#store.delete(signInKey(kind, secretOf(owner)));
    return kept?.note;
  }

  async end(id: string, ending: Ending, details: Details = {}): Promise<void> {
    await this.#store.set(signInKey("details", id), JSON.stringify(details), HISTORY_MS);
    await this.#store.set(signInKey("ended", id), ending, HISTORY_MS);
  }

  endingOf(id: string): Promise<Ending | undefined> {
    return this.#store.get(signInKey("ended", id)) as Promise<Ending | undefined>;
  }

  async detailsOf(id: string): Promise<Details> {
    return JSON.parse((await this.#store.get(signInKey("details", id))) ?? "{}");
  }

  /** How a sign-in ended, or `undefined` if `signal` aborts first. */
  waitFor(id: string, signal: AbortSignal): Promise<Ending | undefined> {
    return poll(() => this.endingOf(id), signal);
  }

  async #put(
    kind: Sealed,
    secret: string,
    value: object,
    lifeMs: number,
    keepMs = lifeMs,
  ): Promise<Date> {
    const [slot, expiresAt] = [signInKey(kind, secret), Date.now() + lifeMs];
    const sealed = await new Sealer(() => [secret]).seal(
      { value, expiresAt },
      { purpose: "sign-in", slot },
    );
    await this.#store.set(slot, sealed, keepMs);
    return new Date(expiresAt);
  }

  async #get<T>(kind: Sealed, secret: string): Promise<T | undefined> {
    const kept = await this.#open<T>(kind, secret);
    return kept && Date.now() < kept.expiresAt ? kept.value : undefined;
  }

  async #open<T>(kind: Sealed, secret: string): Promise<Expiring<T> | undefined> {
    const slot = signInKey(kind, secret);
    const sealed = SECRET.test(secret) ? await this.#store.get(slot) : undefined;
    if (sealed === undefined) return undefined;
    const sealer = new Sealer(() => [secret]);
    return (await sealer.open<Expiring<T>>(sealed, { purpose: "sign-in", slot })).value;
  }
}

/** Reads until there is a value, which another replica may be about to store. */
export async function poll<T>(read: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    const value = await read();
    if (value || signal.aborted) return value;
    await sleep(POLL_MS);
  }
}

/** 32 random bytes, fit for a URL, a cookie or a key. */
export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** The public name of the sign-in that a link's secret opens. */
export function idOf(secret: string): string {
  return hash("sha256", secret).slice(0, 32);
}

function secretOf(owner: readonly string[]): string {
  return hash("sha256", JSON.stringify(owner), "base64url");
}

export const STATE_PREFIX = "links.";

/** A service's own links, kept until the agent asks for them. */
export interface NotedLinks extends Pick<LinkRequest, "service" | "links"> {
  readonly state: string;
}

export function isLinkState(state: unknown): state is string {
  return typeof state === "string" && state.startsWith(STATE_PREFIX);
}
