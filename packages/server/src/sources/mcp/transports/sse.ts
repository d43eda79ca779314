import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { SourceFailure } from "../../failure.ts";
import { decodedBody, discard } from "../../network/request.ts";
import { classify } from "../classify.ts";
import { HttpClient, type HttpTarget, headersFor, isEventStream } from "./http-client.ts";
import { readEvents, type ServerEvent } from "./read-events.ts";
import type { ServiceTransport } from "./transport.ts";

/** The HTTP+SSE transport of 2024, in which one stream is the session and carries every reply. */
export class SseTransport implements ServiceTransport {
  readonly keepsSession = true;
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  failure: SourceFailure | undefined;
  readonly #client: HttpClient;
  readonly #maxBytes: number;
  readonly #closed = new AbortController();
  #endpoint: URL | undefined;

  constructor(target: HttpTarget) {
    this.#client = new HttpClient(target);
    this.#maxBytes = target.maxReplyBytes;
  }

  async start(): Promise<void> {
    const { signal } = this.#closed;
    const headers = { accept: "text/event-stream" };
    const stream = await this.#client.send({ method: "GET", headers, signal });
    if (!isEventStream(stream)) {
      discard(stream);
      throw new SourceFailure("invalid_reply", "it has no event stream");
    }
    const opened = Promise.withResolvers<void>();
    const onEvent = ({ type, data }: ServerEvent, message?: JSONRPCMessage) => {
      if (type === "endpoint") {
        this.#endpoint = this.#client.withinOrigin(String(data), this.#client.url);
        opened.resolve();
      }
      if (type === "message" && message) this.onmessage?.(message);
    };
    void readEvents(decodedBody(stream), { maxEventBytes: this.#maxBytes, onEvent })
      .then(() => new SourceFailure("dropped", "its event stream ended"), classify)
      .then((failure) => {
        opened.reject(failure);
        if (!signal.aborted) this.failure = failure;
        return this.close();
      });
    await opened.promise;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const { signal } = this.#closed;
    const url = this.#endpoint;
    if (!url || signal.aborted)
      throw new SourceFailure("session_expired", "its event stream ended");
    const headers = headersFor(message);
    const sending = this.#client.send({ method: "POST", url, headers, message, signal });
    // The endpoint's address is the session, which a service can forget while its stream stays open.
    discard(await sending.catch((error: unknown) => Promise.reject(classify(error, true))));
  }

  async close(): Promise<void> {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort();
    this.onclose?.();
  }
}
