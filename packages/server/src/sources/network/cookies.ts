import type { CookieJar } from "tough-cookie";

const MAX_COOKIES = 50;
const MAX_COOKIE_LENGTH = 4096;

/** The cookies of one source, such as a balancer's. A person's own source has its own. */
export class Cookies {
  readonly #grantNow: () => string | undefined;
  #grantId: string | undefined;
  #jar: CookieJar | undefined;

  /** They are dropped when `grantNow` changes, since they may stand for the earlier account. */
  constructor(grantNow: () => string | undefined = () => undefined) {
    this.#grantNow = grantNow;
  }

  get isInUse(): boolean {
    return this.#jar !== undefined;
  }

  /** A request's headers with the cookies for its URL. A cookie in the config outranks the jar's. */
  addTo(headers: Record<string, string>, url: URL): Record<string, string> {
    if (this.#grantId !== this.#grantNow()) this.#jar = undefined;
    this.#grantId = this.#grantNow();
    if (!this.#jar) return headers;
    const configured = headers.cookie?.split(/;\s*/) ?? [];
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
  }
}
