import {
  type CallToolResult,
  Client,
  type Progress,
  SdkError,
  SdkErrorCode,
  type Tool,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { IDENTITY } from "../identity.ts";
import type { JsonObject } from "../util/json.ts";
import { within } from "../util/wait.ts";
import { classify } from "./failure.ts";
import { type HttpTarget, HttpTransport } from "./http-transport.ts";

export interface CallOptions {
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Deadline {
  readonly signal: AbortSignal;
  readonly timeout: number;
}

// Looser than the SDK's own schema, with which one bad tool would cost a service all of them.
const toolsPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
export type ToolsPage = z.infer<typeof toolsPage>;

const PROBE_TIMEOUT_MS = 3000;
const GOODBYE_TIMEOUT_MS = 1000;

/** One MCP conversation with a service, shared by every call. It fails with a ServiceFailure. */
export class Connection {
  readonly #client: Client;
  readonly #transport: HttpTransport;
  #inFlight = 0;
  #isRetired = false;

  private constructor(client: Client, transport: HttpTransport) {
    this.#client = client;
    this.#transport = transport;
  }

  /** Speaks 2026-07-28 if the service does, and the 2025 handshake otherwise. */
  static async open(target: HttpTarget, deadline: Deadline): Promise<Connection> {
    const connect = async (mode: "auto" | "legacy") => {
      deadline.signal.throwIfAborted();
      const versionNegotiation = { mode, probe: { timeoutMs: PROBE_TIMEOUT_MS } };
      const client = new Client(IDENTITY, { versionNegotiation });
      const transport = new HttpTransport(target);
      // The SDK's probe does not watch the signal.
      const abandon = () => void transport.close();
      deadline.signal.addEventListener("abort", abandon);
      await client
        .connect(transport, deadline)
        .finally(() => deadline.signal.removeEventListener("abort", abandon));
      return new Connection(client, transport);
    };
    try {
      return await connect("auto").catch((error: unknown) => {
        // Older services answer the probe in ways that the SDK gives up on, or not at all.
        if (error instanceof SdkError && isProbeFailure(error)) return connect("legacy");
        throw error;
      });
    } catch (error) {
      throw classify(error);
    }
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  async listTools(cursor: string | undefined, deadline: Deadline): Promise<ToolsPage> {
    if (!this.#client.getServerCapabilities()?.tools) return { tools: [] };
    const params = cursor === undefined ? {} : { cursor };
    return this.#track(this.#client.request({ method: "tools/list", params }, toolsPage, deadline));
  }

  callTool(
    { name, inputSchema }: Tool,
    args: JsonObject,
    { signal, onProgress, timeout }: CallOptions & Deadline,
  ): Promise<CallToolResult> {
    // Without the output schema: a result that breaks it still tells the model what happened.
    const toolDefinition = { name, inputSchema };
    const options = { signal, timeout, onprogress: onProgress, toolDefinition };
    return this.#track(this.#client.callTool({ name, arguments: args }, options));
  }

  /** Closes once the calls in flight have their answers. */
  retire(): void {
    this.#isRetired = true;
    if (this.#inFlight === 0) void this.close();
  }

  async close(): Promise<void> {
    await within(GOODBYE_TIMEOUT_MS, this.#transport.terminateSession()).catch(() => {});
    await this.#client.close();
  }

  async #track<T>(request: Promise<T>): Promise<T> {
    this.#inFlight += 1;
    try {
      return await request;
    } catch (error) {
      throw classify(error, this.#transport.sessionId !== undefined);
    } finally {
      this.#inFlight -= 1;
      if (this.#isRetired) this.retire();
    }
  }
}

function isProbeFailure({ code }: SdkError): boolean {
  return code === SdkErrorCode.EraNegotiationFailed || code === SdkErrorCode.RequestTimeout;
}
