import { encodeHeaderValue, followRedirects } from "@internal/helpers";
import {
  type CallToolRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  SdkErrorCode,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import type { Dispatcher } from "undici";
import type { Credential, Purpose } from "../../credentials/credential.ts";
import { SourceFailure } from "../../failure.ts";
import type { Cookies } from "../../network/cookies.ts";
import { proxyFor } from "../../network/proxy.ts";
import { decodedBody, discard, type Reply, readText, send } from "../../network/request.ts";
import type { SourceCall } from "../../source.ts";
import { isAmbiguousRefusal, isSessionLost } from "./refused-session.ts";

export interface HttpTarget {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly credential: Credential;
  readonly cookies: Cookies;
  readonly maxReplyBytes: number;
}

export interface HttpRequest {
  readonly method: "GET" | "POST" | "DELETE";
  readonly headers: Record<string, string>;
  readonly message?: JSONRPCMessage;
  readonly signal: AbortSignal;
  /** Default: the service's own. */
  readonly url?: URL;
  /** Default: the source's own. */
  readonly cookies?: Cookies | undefined;
}

/** Carries a call's context to the transport in its params. JSON leaves a symbol's key out. */
export const CALL: unique symbol = Symbol("call");

const MAX_ERROR_BYTES = 64 * 1024;
// Requests have deadlines of their own, and streams have none.
const UNANSWERED_TIMEOUT_MS = 10_000;

/** Requests to one service, with its headers and credential. None goes to another origin. */
export class HttpClient {
  readonly #target: HttpTarget;
  readonly #headers: Record<string, string>;
  readonly #proxy: Dispatcher | undefined;
  #url: URL;
  /** The grant that the first request was sent on. */
  #first: { readonly grantId: string | undefined } | undefined;

  constructor(target: HttpTarget) {
    this.#target = target;
    this.#url = new URL(target.url);
    this.#proxy = proxyFor(this.#url);
    this.#headers = Object.fromEntries(new Headers(target.headers));
  }

  get url(): URL {
    return this.#url;
  }

  /** Resolves to a 2xx reply. Any other status is an SdkHttpError, by which the SDK negotiates. */
  async send(outgoing: HttpRequest): Promise<Reply> {
    const reply = await this.#target.credential.authorize(purposeOf(outgoing.message), {
      send: (authorization) => this.#sendInSession(outgoing, authorization),
      discard,
    });
    const status = reply.statusCode;
    if (status < 300) return reply;
    const text = await readText(decodedBody(reply), MAX_ERROR_BYTES).catch(() => "");
    throw new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, `HTTP ${status}`, {
      status,
      text,
      headers: reply.headers,
    });
  }

  /** A refusal that is about the session must not be held against the credential. */
  async #sendInSession(outgoing: HttpRequest, authorization?: object): Promise<Reply> {
    const { grantId } = this.#target.credential;
    this.#first ??= { grantId };
    if (this.#first.grantId !== grantId) {
      throw new SourceFailure("session_expired", "a new sign-in has replaced its grant");
    }
    const reply = await this.#follow(outgoing, authorization);
    if (reply.statusCode < 300 || !isAmbiguousRefusal(reply)) return reply;
    const { headers, message, signal } = outgoing;
    if (!headers["mcp-session-id"] || !message || !isRequest(message)) return reply;
    const isLost = await isSessionLost(headers, async (headers, message) => {
      const method = message ? "POST" : "DELETE";
      const answer = await this.#follow({ method, headers, message, signal }, authorization);
      discard(answer);
      return answer;
    }).catch(() => false);
    if (!isLost) return reply;
    discard(reply);
    throw new SourceFailure("session_expired", `HTTP ${reply.statusCode}`);
  }

  async #follow(outgoing: HttpRequest, authorization: object | undefined): Promise<Reply> {
    const { method, message, signal } = outgoing;
    const timeoutMs =
      method === "GET" || (message && isRequest(message)) ? 0 : UNANSWERED_TIMEOUT_MS;
    const { cookies = this.#target.cookies } = outgoing;
    const headers = { ...this.#headers, ...outgoing.headers, ...authorization };
    const body = message && JSON.stringify(message);
    const { reply, url, isEndless } = await followRedirects(outgoing.url ?? this.#url, {
      send: (to) => send(to, { method, headers, body, signal, cookies, timeoutMs }, this.#proxy),
      nextUrl: ({ statusCode, headers }, from) => {
        const keepsMethod = statusCode === 307 || statusCode === 308;
        const follows = keepsMethod || (method === "GET" && statusCode >= 301 && statusCode <= 303);
        return follows ? this.withinOrigin(String(headers.location), from) : undefined;
      },
      discard,
    });
    if (isEndless) throw new SourceFailure("rejected", 'it redirects without end; check its "url"');
    // Remembered, so that a warm call is one request.
    if (!outgoing.url && reply.statusCode < 300) this.#url = url;
    return reply;
  }

  withinOrigin(location: string, base: URL): URL {
    const url = URL.parse(location, base.href);
    // A service behind a proxy that ends TLS takes its own address to be http.
    if (url?.protocol === "http:" && url.host === this.#url.host) url.protocol = this.#url.protocol;
    if (url?.origin === this.#url.origin) return url;
    throw new SourceFailure(
      "rejected",
      `it points to another origin, ${url?.origin}; if you trust that one, make it the "url"`,
    );
  }
}

/** The context of the tool call that a message is, if it is one. */
export function callIn(message: JSONRPCMessage | undefined): SourceCall | undefined {
  return (message as { params?: { [CALL]?: SourceCall } } | undefined)?.params?.[CALL];
}

function purposeOf(message: JSONRPCMessage | undefined): Purpose {
  const { access, link } = callIn(message) ?? {};
  if (!access || link !== undefined) return { access: "read" };
  const { name, arguments: args } = (message as JSONRPCRequest).params as CallToolRequest["params"];
  return { access, call: { tool: name, arguments: args ?? {} } };
}

export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return "method" in message && "id" in message;
}

export function isEventStream({ headers }: Reply): boolean {
  return /^text\/event-stream/i.test(String(headers["content-type"]));
}

/** The headers that repeat parts of a message, for the proxies on its way. */
export function headersFor(message: JSONRPCMessage): Record<string, string> {
  const headers: Record<string, string> = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  if (!("method" in message)) return headers;
  const { uri, name = uri, _meta: meta = {} } = message.params ?? {};
  for (const key of ["traceparent", "tracestate"]) {
    if (typeof meta[key] === "string") headers[key] = meta[key];
  }
  const version = meta[PROTOCOL_VERSION_META_KEY];
  if (typeof version !== "string") return headers;
  headers["mcp-protocol-version"] = version;
  headers["mcp-method"] = message.method;
  if (typeof name === "string") headers["mcp-name"] = encodeHeaderValue(name);
  return headers;
}
