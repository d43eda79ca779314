import { type Dispatcher, request } from "undici";

export type Reply = Dispatcher.ResponseData;

export interface Outgoing {
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | undefined;
  readonly signal: AbortSignal;
}

/** Every request for an API or its document. It follows no redirect, and only `signal` times it. */
export function send(url: URL, { method, headers, body, signal }: Outgoing): Promise<Reply> {
  return request(url, {
    method,
    headers: { "user-agent": "toolpool", ...headers, "accept-encoding": "identity" },
    body: body ?? null,
    signal,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

/** Where a redirect leads, if the reply is one. */
export function redirectOf(
  { statusCode, headers: { location } }: Reply,
  from: URL,
): URL | undefined {
  const isRedirect = [301, 302, 303, 307, 308].includes(statusCode) && typeof location === "string";
  return (isRedirect && URL.parse(location, from.href)) || undefined;
}
