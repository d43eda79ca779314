import type { CallToolResult, Client, Progress, Tool } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { JsonObject } from "../../core/json.ts";
import { within } from "../../core/wait.ts";
import { classify, ServiceFailure } from "../failure.ts";
import { LISTED_PAGE } from "./transports/parse-message.ts";
import type { ServiceTransport } from "./transports/transport.ts";

export interface CallOptions {
  readonly agent: string;
  readonly signal: AbortSignal;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** W3C trace context, for the service to continue. */
  readonly traceHeaders?: Record<string, string> | undefined;
}

export interface Deadline {
  readonly signal: AbortSignal;
  readonly timeout: number;
}

export interface ConnectionEvents {
  readonly onToolsChanged: () => void;
  readonly onClosed: (connection: Connection, failure: ServiceFailure) => void;
}

const page = z.object({
  tools: z.array(z.unknown()).default([]),
  nextCursor: z.union([z.string(), z.number()]).optional(),
});
const toolsPage = z.object({ [LISTED_PAGE]: page }).transform((result) => result[LISTED_PAGE]);
export type ToolsPage = z.infer<typeof toolsPage>;

const COURTESY_TIMEOUT_MS = 1000;

/** One MCP conversation with a service, shared by every call. It fails with a ServiceFailure. */
export class Connection {
  readonly #client: Client;
  readonly #transport: ServiceTransport;
  readonly #events: ConnectionEvents;
  readonly #idle = Promise.withResolvers<void>();
  #inFlight = 0;
  #isRetired = false;
  #isSubscribed = false;
  #closing: Promise<void> | undefined;

  constructor(client: Client, transport: ServiceTransport, events: ConnectionEvents) {
    this.#client = client;
    this.#transport = transport;
    this.#events = events;
    client.setNotificationHandler("notifications/tools/list_changed", events.onToolsChanged);
    client.onclose = () =>
      events.onClosed(
        this,
        transport.failure ?? new ServiceFailure("dropped", "the connection closed"),
      );
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  async listTools(cursor: ToolsPage["nextCursor"], deadline: Deadline): Promise<ToolsPage> {
    if (!this.#client.getServerCapabilities()?.tools) return { tools: [], nextCursor: undefined };
    // Before the listing, so that no change falls between the two.
    if (cursor === undefined) await within(COURTESY_TIMEOUT_MS, this.#subscribe());
    const params = cursor === undefined ? {} : { cursor };
    return this.#track(this.#client.request({ method: "tools/list", params }, toolsPage, deadline));
  }

  callTool(
    { name, inputSchema }: Tool,
    args: JsonObject,
    { signal, onProgress, timeout, traceHeaders }: CallOptions & Deadline,
  ): Promise<CallToolResult> {
    // Without the output schema: a result that breaks it still tells the model what happened.
    const toolDefinition = { name, inputSchema };
    const options = { signal, timeout, onprogress: onProgress, toolDefinition };
    const params = { name, arguments: args, ...(traceHeaders && { _meta: traceHeaders }) };
    return this.#track(this.#client.callTool(params, options));
  }

  /** Closes once the calls in flight have their answers. */
  async retire(): Promise<void> {
    this.#isRetired = true;
    if (this.#inFlight > 0) await this.#idle.promise;
    await this.close();
  }

  close(): Promise<void> {
    const goodbye = async () => this.#transport.terminateSession?.();
    this.#closing ??= within(COURTESY_TIMEOUT_MS, goodbye())
      .catch(() => {})
      .then(() => this.#client.close());
    return this.#closing;
  }

  /** A 2026 service sends changes only to subscribers. If this fails, the next listing tries again. */
  async #subscribe(): Promise<void> {
    const offersChanges = this.#client.getServerCapabilities()?.tools?.listChanged;
    if (this.#isSubscribed || !offersChanges || this.#client.getProtocolEra() !== "modern") return;
    const subscription = this.#client.listen({ toolsListChanged: true });
    this.#isSubscribed = true;
    void subscription
      .then(({ closed }) => closed)
      .catch(() => "refused")
      .then((ending) => {
        this.#isSubscribed = false;
        // A broken stream is often a restart.
        if (ending === "remote") this.#events.onToolsChanged();
      });
    await subscription.catch(() => {});
  }

  async #track<T>(request: Promise<T>): Promise<T> {
    this.#inFlight += 1;
    try {
      return await request;
    } catch (error) {
      const failure = classify(error, this.#transport.sessionId !== undefined);
      throw (failure.kind === "dropped" && this.#transport.failure) || failure;
    } finally {
      this.#inFlight -= 1;
      if (this.#isRetired && this.#inFlight === 0) this.#idle.resolve();
    }
  }
}
