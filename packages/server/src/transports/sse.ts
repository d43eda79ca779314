import { SSEClientTransport, SseError } from "@modelcontextprotocol/client";
import type { ServiceFailure } from "../services/failure.ts";
import { limitBody } from "./limit-body.ts";
import type { HttpTarget } from "./transport.ts";

/** The HTTP+SSE transport of 2024, in which one stream is the session and carries every reply. */
export class SseTransport extends SSEClientTransport {
  failure: ServiceFailure | undefined;

  constructor(target: HttpTarget) {
    super(new URL(target.url), {
      requestInit: { headers: target.headers },
      fetch: async (url, init) =>
        limitBody(await target.fetch(url, init), target.maxReplyBytes, (failure) => {
          this.failure = failure;
        }),
    });
    // Left alone, the SDK would reopen the stream as a new session that has had no handshake.
    this.onerror = (error) => {
      if (error instanceof SseError) queueMicrotask(() => void this.close());
    };
  }
}
