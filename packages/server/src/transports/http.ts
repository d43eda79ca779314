import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  type RequestId,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { ServiceFailure } from "../services/failure.ts";
import { limitBody } from "./limit-body.ts";
import type { HttpTarget } from "./transport.ts";

type SendOptions = Parameters<StreamableHTTPClientTransport["send"]>[1];

/**
 * The SDK's transport, with a bound on replies. It also fails a request whose stream ends without
 * a reply, which the SDK alone leaves waiting until its timeout.
 */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor(target: HttpTarget) {
    super(new URL(target.url), {
      requestInit: { headers: target.headers },
      fetch: async (url, init) =>
        limitBody(await target.fetch(url, init), target.maxReplyBytes, (failure) => {
          if (typeof init?.body === "string") this.#fail(JSON.parse(init.body).id, failure);
        }),
    });
  }

  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    const id = "method" in message && "id" in message ? message.id : undefined;
    return super.send(message, {
      ...options,
      onRequestStreamEnd: () => {
        options?.onRequestStreamEnd?.();
        this.#fail(id, new ServiceFailure("dropped", "the stream ended before the reply"));
      },
    });
  }

  /** The client ignores this for a request that has had its reply. */
  #fail(id: RequestId | undefined, failure: ServiceFailure): void {
    if (id === undefined) return;
    const error = { code: INTERNAL_ERROR, message: failure.message, data: failure };
    this.onmessage?.({ jsonrpc: "2.0", id, error });
  }
}
