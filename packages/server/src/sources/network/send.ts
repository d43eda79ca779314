import { type Dispatcher, request } from "undici";
import type { Cookies } from "./cookies.ts";

export type Reply = Dispatcher.ResponseData;

interface Outgoing {
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | undefined;
  readonly signal: AbortSignal;
  readonly cookies?: Cookies;
  /** How long the service may stay silent. By default only `signal` times the request. */
  readonly timeoutMs?: number;
}

// More than one read of a socket gives, so no body is paused before `neverPauseAtEnd` guards it.
const UNREAD_BODY_BYTES = 256 * 1024;
const MAX_DISCARDED_BYTES = 64 * 1024;

/** Every request to a service, or for its document. It follows no redirect. */
export async function send(
  url: URL,
  { method, headers, body, signal, cookies, timeoutMs = 0 }: Outgoing,
  proxy: Dispatcher | undefined,
): Promise<Reply> {
  // A compressor may hold back the events of a stream.
  const own = { "user-agent": "toolpool", ...headers, "accept-encoding": "identity" };
  const reply = await request(url, {
    method,
    headers: cookies?.addTo(own, url) ?? own,
    body: body ?? null,
    signal,
    headersTimeout: timeoutMs,
    bodyTimeout: timeoutMs,
    highWaterMark: UNREAD_BODY_BYTES,
    dispatcher: proxy,
  });
  neverPauseAtEnd(reply);
  const setCookie = reply.headers["set-cookie"];
  if (setCookie) await cookies?.keep(setCookie, url);
  return reply;
}

/** If undici is told to wait by a body's last bytes, and the service then closes, it drops the reply. */
function neverPauseAtEnd({ headers, body }: Reply): void {
  let left = Number(headers["content-length"]) - body.readableLength;
  if (!(left > 0)) return;
  const push = body.push.bind(body);
  body.push = (chunk: Buffer | null) => {
    left -= chunk?.length ?? 0;
    return push(chunk) || left === 0;
  };
}

/** Reads a body that nobody needs, so that its socket can be used again. */
export function discard({ body }: Reply): void {
  body.dump({ limit: MAX_DISCARDED_BYTES, signal: AbortSignal.timeout(1000) }).catch(() => {});
}

/** Where a redirect leads, if the reply is one. */
export function redirectOf(
  { statusCode, headers: { location } }: Reply,
  from: URL,
): URL | undefined {
  const isRedirect = [301, 302, 303, 307, 308].includes(statusCode) && typeof location === "string";
  return (isRedirect && URL.parse(location, from.href)) || undefined;
}
