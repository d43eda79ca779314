import type { Dispatcher } from "undici";
import { requestUnpaused } from "../mcp/transports/read-body.ts";
import type { Cookies } from "../network/cookies.ts";
import { proxyFor } from "../network/proxy.ts";

export type Reply = Dispatcher.ResponseData;

export interface Outgoing {
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | undefined;
  readonly signal: AbortSignal;
  readonly cookies?: Cookies;
}

/** Every request for an API or its document. It follows no redirect, and only `signal` times it. */
export async function send(url: URL, outgoing: Outgoing): Promise<Reply> {
  const { method, headers, body, signal, cookies } = outgoing;
  const own = { "user-agent": "toolpool", ...headers, "accept-encoding": "identity" };
  const reply = await requestUnpaused(url, {
    method,
    headers: cookies?.addTo(own, url) ?? own,
    body: body ?? null,
    signal,
    headersTimeout: 0,
    bodyTimeout: 0,
    dispatcher: proxyFor(url),
  });
  const setCookie = reply.headers["set-cookie"];
  if (setCookie) await cookies?.keep(setCookie, url);
  return reply;
}

/** Where a redirect leads, if the reply is one. */
export function redirectOf(
  { statusCode, headers: { location } }: Reply,
  from: URL,
): URL | undefined {
  const isRedirect = [301, 302, 303, 307, 308].includes(statusCode) && typeof location === "string";
  return (isRedirect && URL.parse(location, from.href)) || undefined;
}
