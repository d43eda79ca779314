/**
 * Whether a host is this machine: a URL's `hostname`, in which spellings such as 127.1 are already
 * normalised, or an address to listen on.
 *
 * @example isLoopback(new URL("http://[::1]:8787").hostname) // true
 */
export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\]|::1)$/i.test(host);
}

/**
 * Whether a secret can go to this URL without crossing a network in the clear.
 *
 * @example isHttpsOrLoopback(new URL("http://pools.example.com")) // false
 */
export function isHttpsOrLoopback({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}

/**
 * A URL for a message: its query may hold a key. A parsed URL also loses its user and password.
 *
 * @example withoutQuery("https://example.com/mcp?key=1") // "https://example.com/mcp"
 */
export function withoutQuery(url: URL | string): string {
  return typeof url === "string" ? url.replace(/[?#].*/s, "") : url.origin + url.pathname;
}
