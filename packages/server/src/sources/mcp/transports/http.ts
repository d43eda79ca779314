import { setTimeout as sleep } from "node:timers/promises";
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  SdkHttpError,
  type TransportSendOptions,
} from "@modelcontextprotocol/client";
import { ownTurn } from "../../../core/event-loop.ts";
import { Parcel } from "../../../result/parcel.ts";
import { SourceFailure } from "../../failure.ts";
import type { Cookies } from "../../network/cookies.ts";
import { decodedBody, discard, type Reply, readChunks } from "../../network/request.ts";
import type { ChangeStream } from "../change-watch.ts";
import {
  callIn,
  HttpClient,
  type HttpRequest,
  type HttpTarget,
  headersFor,
  isEventStream,
  isRequest,
} from "./http-client.ts";
import { parseMessage, readMessage } from "./parse-message.ts";
import { readEvents, type ServerEvent } from "./read-events.ts";
import type { ServiceTransport } from "./transport.ts";

// A stream that ends this soon after its reply keeps its socket for the next call.
const LINGER_MS = 100;
const RESUME_AFTER_MS = 100;
const MAX_RESUME_AFTER_MS = 300_000;
// Room for the progress and comments that come before a reply.
const MAX_NEWS_BYTES = 8 * 1024 ** 2;

/**
 * Streamable HTTP, in both eras. Unlike the SDK's transport it bounds replies, keeps large numbers
 * exact, closes a stream at its reply and fails a request whose stream ends without one.
 */
export class HttpTransport implements ServiceTransport {
  readonly hasPerRequestStream = true;
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  sessionId: string | undefined;
  readonly #client: HttpClient;
  readonly #maxBytes: number;
  readonly #closed = new AbortController();
  readonly #open = new Map<RequestId, { stop: AbortController; cookies: Cookies | undefined }>();
  #version: string | undefined;

  constructor(target: HttpTarget) {
    this.#client = new HttpClient(target);
    this.#maxBytes = target.maxReplyBytes;
  }

  get keepsSession(): boolean {
    return this.sessionId !== undefined;
  }

  async start(): Promise<void> {}

  setProtocolVersion(version: string): void {
    this.#version = version;
  }

  async send(message: JSONRPCMessage, options: TransportSendOptions = {}): Promise<void> {
    if (isRequest(message)) return this.#ask(message, options);
    const cancels = "method" in message && message.method === "notifications/cancelled";
    const cancelled = cancels ? this.#open.get(message.params?.requestId as RequestId) : undefined;
    try {
      // A client that goes away cancels all its calls at once, and each notice needs a new socket.
      if (cancels) await ownTurn();
      const { signal } = this.#closed;
      const [headers, cookies] = [headersFor(message), cancelled?.cookies];
      discard(await this.#send({ method: "POST", headers, message, signal, cookies }));
    } finally {
      // A service does not answer a cancelled request, so its stream would stay open.
      cancelled?.stop.abort();
    }
  }

  async openChanges(until: AbortSignal): Promise<ChangeStream> {
    const body = decodedBody(await this.#openStream(AbortSignal.any([this.#closed.signal, until])));
    let retryMs: number | undefined;
    const reading = readEvents(body, {
      maxEventBytes: this.#maxBytes,
      onRetry: (ms) => {
        retryMs = ms;
      },
      onEvent: (_event, message) => {
        if (message && "method" in message) this.onmessage?.(message);
      },
    });
    return { ended: reading.catch(() => {}).then(() => retryMs) };
  }

  async terminateSession(): Promise<void> {
    if (this.sessionId === undefined) return;
    discard(await this.#send({ method: "DELETE", headers: {}, signal: this.#closed.signal }));
  }

  async close(): Promise<void> {
    this.#closed.abort();
    for (const { stop } of this.#open.values()) stop.abort();
    this.onclose?.();
  }

  /** Settles when the reply has been handed on, or cannot come. */
  async #ask(message: JSONRPCRequest, options: TransportSendOptions): Promise<void> {
    this.#closed.signal.throwIfAborted();
    const stop = new AbortController();
    const { signal } = stop;
    options.requestSignal?.addEventListener("abort", () => stop.abort());
    const cookies = callIn(message)?.cookies;
    this.#open.set(message.id, { stop, cookies });
    try {
      const headers = { ...options.headers, ...headersFor(message) };
      const reply = await this.#send({ method: "POST", headers, message, signal, cookies });
      if (message.method === "initialize") {
        this.sessionId = reply.headers["mcp-session-id"]?.toString() || undefined;
      }
      if (isEventStream(reply)) await this.#readStream(reply, message, stop);
      else await this.#readJson(reply, message, signal);
    } catch (error) {
      const refusal = "mcp-method" in headersFor(message) && rpcErrorIn(error, message.id);
      if (refusal) return this.onmessage?.(refusal);
      options.onRequestStreamEnd?.();
      if (!signal.aborted) throw error;
    } finally {
      this.#open.delete(message.id);
    }
  }

  async #readJson(reply: Reply, request: JSONRPCRequest, signal: AbortSignal): Promise<void> {
    const { id } = request;
    using sent = new Parcel();
    await readChunks(decodedBody(reply), this.#maxBytes, (chunk) => {
      callIn(request)?.onReplyBytes?.(chunk.length);
      sent.add(chunk);
    });
    // The caller may have gone, and then a large reply is not worth parsing.
    signal.throwIfAborted();
    const message = await readMessage(sent.finish(), id);
    if (!message || !answers(message, id)) {
      throw new SourceFailure("invalid_reply", "its reply is not valid MCP");
    }
    this.onmessage?.(message);
  }

  /** A service that numbers its events may end a stream early, for us to take up where it left off. */
  async #readStream(first: Reply, request: JSONRPCRequest, stop: AbortController): Promise<void> {
    const { id, method } = request;
    const { signal } = stop;
    const maxNews = method === "subscriptions/listen" ? Number.POSITIVE_INFINITY : MAX_NEWS_BYTES;
    const maxTotalBytes = this.#maxBytes + maxNews;
    let news = 0;
    let lastEventId: string | undefined;
    let resumeAfterMs: number | undefined;
    const onRetry = (ms: number) => {
      resumeAfterMs = Math.min(Math.max(ms, RESUME_AFTER_MS), MAX_RESUME_AFTER_MS);
    };
    for (let reply = first; ; ) {
      // A service that asks to be polled may have no news at a poll.
      if (resumeAfterMs === undefined) lastEventId = undefined;
      let linger: NodeJS.Timeout | undefined;
      const onEvent = (event: ServerEvent, message: JSONRPCMessage | undefined) => {
        lastEventId = event.id || lastEventId;
        if (linger || event.type !== "message") return;
        // A reply to any other request must not reach that request's caller.
        if (!message || !("method" in message || answers(message, id))) return;
        if ("method" in message) news += event.data.length;
        else linger = setTimeout(() => stop.abort(), LINGER_MS);
        if (news > maxNews) {
          throw new SourceFailure("too_large", `it sent over ${maxNews} bytes of notifications`);
        }
        this.onmessage?.(message);
      };
      const reader = {
        maxEventBytes: this.#maxBytes,
        maxTotalBytes,
        askedId: id,
        onBytes: callIn(request)?.onReplyBytes,
        onEvent,
        onRetry,
      };
      await readEvents(decodedBody(reply), reader).catch((error: unknown) => {
        if (!linger && (!lastEventId || error instanceof SourceFailure)) throw error;
      });
      if (linger) return clearTimeout(linger);
      const lost = new SourceFailure("dropped", "the stream ended before the reply");
      if (!lastEventId) throw lost;
      await sleep(resumeAfterMs ?? RESUME_AFTER_MS, undefined, { signal });
      // However resuming fails, the request itself was sent, and must not look as if it was not.
      reply = await this.#openStream(signal, lastEventId, callIn(request)?.cookies).catch(() =>
        Promise.reject(lost),
      );
    }
  }

  async #openStream(signal: AbortSignal, lastEventId?: string, cookies?: Cookies): Promise<Reply> {
    const headers = {
      accept: "text/event-stream",
      ...(lastEventId && { "last-event-id": lastEventId }),
    };
    const reply = await this.#send({ method: "GET", headers, signal, cookies });
    if (isEventStream(reply)) return reply;
    discard(reply);
    throw new SourceFailure("invalid_reply", "it has no event stream");
  }

  #send(request: HttpRequest): Promise<Reply> {
    if (this.sessionId !== undefined) request.headers["mcp-session-id"] = this.sessionId;
    if (this.#version !== undefined) request.headers["mcp-protocol-version"] ??= this.#version;
    return this.#client.send(request);
  }
}

function answers(message: JSONRPCMessage, id: RequestId): boolean {
  return !("method" in message) && String(message.id) === String(id);
}

/** In 2026-07-28 a request that is not valid gets its JSON-RPC error with status 400. */
function rpcErrorIn(error: unknown, id: RequestId): JSONRPCMessage | undefined {
  if (!(error instanceof SdkHttpError) || error.status !== 400) return undefined;
  const message = parseMessage(String(error.data.text));
  return message && "error" in message && answers(message, id) ? message : undefined;
}
