export const MAX_REDIRECTS = 5;

/** How one HTTP client sends a request, and which redirects it trusts. */
export interface RedirectPolicy<Reply> {
  /** Sends the request once, and follows nothing by itself. */
  readonly send: (url: URL) => Promise<Reply>;
  /** Where the reply leads, or `undefined` if it is the answer. It may throw to refuse. */
  readonly nextUrl: (reply: Reply, url: URL) => URL | undefined;
  /** Frees a reply that nobody will read. */
  readonly discard: (reply: Reply) => unknown;
}

export interface Followed<Reply> {
  readonly reply: Reply;
  /** The URL that gave the reply. */
  readonly url: URL;
  /** Whether the reply is one redirect too many. Its body has then been discarded. */
  readonly isEndless: boolean;
}

/**
 * Follows up to five redirects with any HTTP client, asking the policy before each.
 *
 * @example const { reply } = await followRedirects(url, { send, nextUrl, discard });
 */
export async function followRedirects<Reply>(
  start: URL,
  { send, nextUrl, discard }: RedirectPolicy<Reply>,
): Promise<Followed<Reply>> {
  for (let url = start, hops = 0; ; hops += 1) {
    const reply = await send(url);
    let next: URL | undefined;
    try {
      next = nextUrl(reply, url);
    } catch (refusal) {
      await discard(reply);
      throw refusal;
    }
    if (!next) return { reply, url, isEndless: false };
    await discard(reply);
    if (hops === MAX_REDIRECTS) return { reply, url, isEndless: true };
    url = next;
  }
}

/**
 * Fetches, and repeats the same request at each redirect that `mayFollow` allows. fetch alone
 * would carry custom headers to another origin, and turn a POST into a GET.
 *
 * @example await fetchFollowing(url, { headers }, (next) => next.origin === url.origin);
 */
export function fetchFollowing(
  start: URL,
  init: RequestInit,
  mayFollow: (next: URL, status: number) => boolean,
  send: typeof fetch = fetch,
): Promise<Followed<Response>> {
  return followRedirects(start, {
    send: (url) => send(url, { ...init, redirect: "manual" }),
    nextUrl({ status, headers }, url) {
      const location = status >= 300 && status < 400 && headers.get("location");
      const next = location ? URL.parse(location, url.href) : null;
      return next && mayFollow(next, status) ? next : undefined;
    },
    discard: (response) => response.body?.cancel(),
  });
}
