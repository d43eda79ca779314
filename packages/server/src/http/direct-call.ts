import { type CallToolResult, INTERNAL_ERROR, type Progress } from "@modelcontextprotocol/server";
import { traceHeadersOf } from "../call/audit.ts";
import type { Requester } from "../core/call-context.ts";
import type { Logger } from "../core/logger.ts";
import { resultOf } from "../core/outcome.ts";
import { isJsonObject, jsonOfData, type Pieces, writeJson } from "../result/json-text.ts";
import { jsonReply, streamedReply } from "./bodies.ts";
import { type DirectRequest, modernResult } from "./direct-request.ts";
import type { Answer, RunCall } from "./run-call.ts";

interface DirectCall extends Required<DirectRequest> {
  readonly request: Request;
  readonly requester: Requester;
  readonly stop: AbortController;
  readonly onEnd: (() => void) | undefined;
}

export function directCall(
  { id, isModern, meta, call, request, requester, stop, onEnd }: DirectCall,
  runCall: RunCall,
  logger: Logger,
): Promise<Response> {
  const cancel = () => stop.abort();
  if (request.signal.aborted) cancel();
  request.signal.addEventListener("abort", cancel);
  const { progressToken } = meta;
  const reply = new Reply(progressToken !== undefined, cancel);
  const relay = (progress: Progress) =>
    reply.notify({ method: "notifications/progress", params: { ...progress, progressToken } });

  void runCall(call, {
    ...requester,
    signal: stop.signal,
    onProgress: progressToken === undefined ? undefined : relay,
    traceHeaders: traceHeadersOf(meta, request.headers),
  })
    .then((answer) => {
      // Nobody would read it, and it may be large.
      request.signal.throwIfAborted();
      if ("outcome" in answer) return reply.end({ id, result: callResult(answer, isModern) });
      const { elicitation } = answer;
      if (!(elicitation instanceof Error)) return reply.end({ id, result: elicitation });
      const { code, message, data } = elicitation;
      return reply.end({ id, error: { code, message, data } });
    })
    .catch((error: Error) => {
      if (!stop.signal.aborted) logger.warn({ error: error.name }, "A call failed");
      const message = stop.signal.aborted
        ? "The call was cancelled."
        : "The pool server failed. See its log.";
      return reply.end({ id, error: { code: INTERNAL_ERROR, message } });
    })
    .finally(() => {
      request.signal.removeEventListener("abort", cancel);
      onEnd?.();
    });
  return reply.response;
}

/**
 * A 2025 client cancels with a notification that names its request's id. With no sessions, two
 * clients of one agent may use the same id, so a call is cancelled only when it alone can be meant.
 */
export class Cancellations {
  readonly #calls = new Map<string, Set<AbortController>>();
  readonly #hasReplicas: boolean;

  /** With replicas, the call that is meant may be elsewhere, and the one here another's. */
  constructor(hasReplicas: boolean) {
    this.#hasReplicas = hasReplicas;
  }

  /** Gives the function to call when the call has ended. */
  register(key: string, call: AbortController): () => void {
    const calls = this.#calls.get(key) ?? new Set();
    this.#calls.set(key, calls.add(call));
    return () => {
      calls.delete(call);
      if (calls.size === 0) this.#calls.delete(key);
    };
  }

  cancel(key: string): void {
    const [only, another] = this.#calls.get(key) ?? [];
    if (!another && !this.#hasReplicas) only?.abort();
  }
}

// Proxies and clients give up on a connection that stays silent.
const KEEP_ALIVE_MS = 10_000;
const MAX_UNREAD_EVENTS = 256;
const STREAM_HEADERS = {
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/**
 * The answer to one call. A slow one is kept alive: as an event stream if the caller asked for
 * progress, and else as JSON that starts with blank lines. If the server dies, that JSON is cut
 * short, which every client reports at once. eve would wait out an event stream that just ends.
 */
class Reply {
  readonly #response = Promise.withResolvers<Response>();
  readonly #onAbandoned: () => void;
  readonly #hasEvents: boolean;
  readonly #keepAlive = setInterval(
    () => this.#offer(this.#hasEvents ? ": waiting\n\n" : "\n"),
    KEEP_ALIVE_MS,
  );
  #stream: ReadableStreamDefaultController<Pieces> | undefined;
  #hasEnded = false;

  constructor(wantsProgress: boolean, onAbandoned: () => void) {
    this.#hasEvents = wantsProgress;
    this.#onAbandoned = onAbandoned;
  }

  get response(): Promise<Response> {
    return this.#response.promise;
  }

  notify(notification: object): void {
    this.#offer(asEvent([JSON.stringify({ jsonrpc: "2.0", ...notification })]).join(""));
  }

  async end(answer: object): Promise<void> {
    const json = await writeJson({ jsonrpc: "2.0", ...answer });
    if (this.#hasEnded) return;
    this.#finish();
    if (this.#stream) {
      this.#stream.enqueue(this.#hasEvents ? asEvent(json) : json);
      this.#stream.close();
    } else {
      this.#response.resolve(jsonReply(json));
    }
  }

  /** Dropped if the caller is not reading, so that a flood of progress cannot fill the memory. */
  #offer(text: string): void {
    if (this.#hasEnded) return;
    if (!this.#stream) this.#openStream();
    if (this.#stream?.desiredSize) this.#stream.enqueue([text]);
  }

  #openStream(): void {
    const body = new ReadableStream<Pieces>(
      {
        start: (controller) => {
          this.#stream = controller;
        },
        cancel: () => {
          this.#finish();
          this.#onAbandoned();
        },
      },
      { highWaterMark: MAX_UNREAD_EVENTS },
    );
    const type = this.#hasEvents ? "text/event-stream" : "application/json";
    this.#response.resolve(streamedReply(body, { ...STREAM_HEADERS, "content-type": type }));
  }

  #finish(): void {
    this.#hasEnded = true;
    clearInterval(this.#keepAlive);
  }
}

function asEvent(json: Pieces): Pieces {
  return ["event: message\ndata: ", ...json, "\n\n"];
}

/** In 2025, structured content had to be an object. Other data is wrapped, and repeated as text. */
function callResult({ outcome, outputSchema }: Answer, isModern: boolean): object {
  const result = resultOf(outcome);
  const data = result.structuredContent;
  const isBare = data !== undefined && !isJsonObject(data);
  const sent = isBare ? withText(result) : result;
  if (isModern) return modernResult(sent);
  const wraps = isBare || (data !== undefined && outputSchema && outputSchema.type !== "object");
  return wraps ? { ...sent, structuredContent: { result: data } } : sent;
}

function withText(result: CallToolResult): CallToolResult {
  if (result.content.some(({ type }) => type === "text")) return result;
  const text = jsonOfData(result.structuredContent);
  return { ...result, content: [...result.content, { type: "text", text }] };
}
