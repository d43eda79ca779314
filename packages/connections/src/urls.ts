// URL has already normalised other spellings, such as 127.1 and [0::1].
const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export function isHttpsOrLoopback({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && LOOPBACK_HOST.test(hostname));
}

/** For a message: a query may hold a key. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, "");
}
