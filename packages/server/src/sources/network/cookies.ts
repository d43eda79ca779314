import { randomUUID } from "node:crypto";
import { secretsInSettings } from "@internal/helpers";
import type { CookieJar } from "tough-cookie";
import type { Credential } from "../credentials/credential.ts";

const MAX_COOKIES = 50;
const MAX_COOKIE_LENGTH = 4096;
// Balancers and bot filters set these in front of services that remember nothing.
const OF_THE_NETWORK =
  /^(?:__cf_bm|__cflb|_cfuvid|AWS[AE]LB(?:TG)?(?:CORS)?|ARRAffinity(?:SameSite)?|GCI?LB|ak_bmsc|bm_s[vz])$/;

/** One owner's cookies at one service. */
export class Cookies {
  readonly #credential: () => Credential | undefined;
  #grantId: string | undefined;
  #jar: CookieJar | undefined;
  /** The login cookies among them, which no result may hold. */
  #secrets: readonly string[] = [];
  #state: { readonly id: string; readonly endsAt: number } | undefined;

  /** They are dropped when the credential's grant changes, since they may stand for the earlier account. */
  constructor(credential: () => Credential | undefined) {
    this.#credential = credential;
  }

  get isInUse(): boolean {
    return this.#jar !== undefined;
  }

  /** Names the cookies that may stand for something that the service remembers, until they are lost. */
  get stateId(): string | undefined {
    const state = this.#state;
    const isLive =
      state && this.#grantId === this.#credential()?.grantId && Date.now() < state.endsAt;
    return isLive ? state.id : undefined;
  }

  /** A request's headers with the cookies for its URL. A cookie in the config outranks the jar's. */
  addTo(headers: Record<string, string>, url: URL): Record<string, string> {
    if (this.#grantId !== this.#credential()?.grantId) {
      this.#jar = undefined;
      this.#state = undefined;
    }
    this.#grantId = this.#credential()?.grantId;
    if (!this.#jar) return headers;
    const configured = headers.cookie?.split(/;\s*/) ?? [];
    this.#rememberSecrets();
    const kept = this.#jar
      .getCookiesSync(url.href)
      .filter(({ key }) => !configured.some((pair) => pair.startsWith(`${key}=`)))
      .map((cookie) => cookie.cookieString());
    return kept.length > 0 ? { ...headers, cookie: [...configured, ...kept].join("; ") } : headers;
  }

  async keep(setCookie: string | string[], url: URL): Promise<void> {
    // Most services set none, and the library brings a list of every public suffix.
    const library = await import("tough-cookie");
    this.#jar ??= new library.CookieJar(undefined, { looseMode: true });
    const jar = this.#jar;
    for (const cookie of [setCookie].flat().slice(0, MAX_COOKIES)) {
      if (cookie.length > MAX_COOKIE_LENGTH) continue;
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
    const byLastUse = (await jar.store.getAllCookies()).toSorted(
      (a, b) => Number(a.lastAccessed) - Number(b.lastAccessed),
    );
    for (const { domain, path, key } of byLastUse.slice(0, -MAX_COOKIES)) {
      await jar.store.removeCookie(domain, path, key);
    }
    const own = byLastUse.filter(({ key }) => !OF_THE_NETWORK.test(key));
    // One that a page's script may read, such as a cart's id, is often data too.
    const logins = own.filter(({ httpOnly }) => httpOnly);
    this.#secrets = secretsInSettings(logins.map((one) => ["cookie", one.cookieString()]));
    this.#rememberSecrets();
    const ends = own.map((cookie) => cookie.expiryTime() ?? Number.POSITIVE_INFINITY);
    const lastEnd = Math.max(...ends);
    const id = this.stateId;
    if (lastEnd > Date.now()) this.#state = { id: id ?? randomUUID(), endsAt: lastEnd };
    // A service that takes its cookies back, as at a sign-out, has lost nothing.
    else if (id) this.#state = { id, endsAt: Number.POSITIVE_INFINITY };
  }

  /** The server remembers only so many, so each request brings these up again. */
  #rememberSecrets(): void {
    for (const secret of this.#secrets) this.#credential()?.secrets.remember(secret);
  }
}
