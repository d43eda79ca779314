import { randomUUID } from "node:crypto";
import { type JsonObject, untilAborted, within } from "@internal/helpers";
import { type CallToolResult, Client, type Tool } from "@modelcontextprotocol/client";
import { z } from "zod";
import { IDENTITY } from "../../core/identity.ts";
import { InFlight } from "../../core/in-flight.ts";
import { ToolLines } from "../../result/tool-lines.ts";
import { SourceFailure } from "../failure.ts";
import type { ListContext, SourceCall } from "../source.ts";
import { type ChangeStream, ChangeWatch } from "./change-watch.ts";
import { blameSessionIfLost, classify } from "./classify.ts";
import { callInRounds, callOnce, Requests, readResource } from "./requests.ts";
import { LISTED_PAGE } from "./transports/parse-message.ts";
import type { Route } from "./transports/routes.ts";
import type { ServiceTransport } from "./transports/transport.ts";

const PROBE_TIMEOUT_MS = 3000;

/** Opens a connection by the first route that works. */
export async function connect(
  routes: readonly Route[],
  context: ListContext,
  events: ConnectionEvents,
): Promise<Connection> {
  let lastError: unknown;
  for (const route of routes) {
    if (route.follows && !route.follows(lastError)) continue;
    try {
      return await open(route, context, events);
    } catch (error) {
      if (!route.isGuess || /^(?:unauthorized|needs_sign_in)$/.test(classify(error).kind))
        lastError = error;
    }
  }
  throw classify(lastError);
}

async function open(
  route: Route,
  { signal, timeoutMs }: ListContext,
  events: ConnectionEvents,
): Promise<Connection> {
  signal.throwIfAborted();
  const client = new Client(IDENTITY, {
    versionNegotiation: { mode: route.negotiation, probe: { timeoutMs: PROBE_TIMEOUT_MS } },
  });
  const transport = route.createTransport();
  // Neither the SDK's probe nor its wait for an SSE stream watches the signal.
  const abandoned = Promise.withResolvers<never>();
  const abandon = () => abandoned.reject(new SourceFailure("timeout", "no answer in time"));
  signal.addEventListener("abort", abandon);
  try {
    await Promise.race([
      client.connect(transport, { signal, timeout: timeoutMs }),
      abandoned.promise,
    ]);
    return new Connection(client, transport, events);
  } catch (error) {
    const cause = transport.failure ?? error;
    await transport.close();
    throw cause;
  } finally {
    signal.removeEventListener("abort", abandon);
  }
}

export interface ConnectionEvents {
  onChanged(): void;
  onClosed(connection: Connection, failure: SourceFailure): void;
}

const page = z.object({
  tools: z
    .custom<unknown[] | ToolLines>((tools) => Array.isArray(tools) || tools instanceof ToolLines)
    .default([]),
  nextCursor: z.union([z.string(), z.number()]).optional(),
});
const toolsPage = z.object({ [LISTED_PAGE]: page }).transform((result) => result[LISTED_PAGE]);
export type ToolsPage = z.infer<typeof toolsPage>;

const GOODBYE_WITHIN_MS = 1000;
const PROBE_WITHIN_MS = 5000;

/** One MCP conversation with a service. It fails with a `SourceFailure`. */
export class Connection {
  readonly id = randomUUID();
  readonly #client: Client;
  readonly #transport: ServiceTransport;
  /** Absent in 2026, where the SDK sends the requests. */
  readonly #requests: Requests | undefined;
  readonly #watch: ChangeWatch;
  readonly #inFlight = new InFlight();
  #closing: Promise<void> | undefined;

  constructor(client: Client, transport: ServiceTransport, events: ConnectionEvents) {
    this.#client = client;
    this.#transport = transport;
    this.#requests = client.getProtocolEra() === "modern" ? undefined : new Requests(transport);
    const onChanged = () => events.onChanged();
    this.#watch = new ChangeWatch((until) => this.#openChanges(until), onChanged);
    client.setNotificationHandler("notifications/tools/list_changed", onChanged);
    client.onclose = () => {
      this.#watch.stop();
      const failure = transport.failure ?? new SourceFailure("dropped", "the connection closed");
      events.onClosed(this, failure);
      this.#requests?.failAll();
    };
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  /** Such a service either has nothing, or was written by hand and has tools after all. */
  get declaresNothing(): boolean {
    return Object.keys(this.#client.getServerCapabilities() ?? {}).length === 0;
  }

  get keepsSession(): boolean {
    return this.#transport.keepsSession;
  }

  /** Only Streamable HTTP has a session that outlasts its sockets. */
  get mustStayOpen(): boolean {
    return !this.#transport.terminateSession;
  }

  get isBusy(): boolean {
    return this.#inFlight.size > 0;
  }

  get mayMissChanges(): boolean {
    return this.#watch.isInGap;
  }

  async listTools(
    cursor: ToolsPage["nextCursor"],
    { signal, timeoutMs, mayWatch }: ListContext,
  ): Promise<ToolsPage> {
    if (!this.#client.getServerCapabilities()?.tools && !this.declaresNothing) return { tools: [] };
    if (cursor === undefined && mayWatch) await this.#watch.resume();
    const request = { method: "tools/list", params: cursor === undefined ? {} : { cursor } };
    const options = { signal, timeout: timeoutMs };
    const listing =
      this.#requests
        ?.send(request.method, request.params, options)
        .then((page) => toolsPage.parse(page)) ?? this.#client.request(request, toolsPage, options);
    return this.#inFlight.track(listing).catch((error) => Promise.reject(this.#failureOf(error)));
  }

  callTool(tool: Tool, args: JsonObject, context: SourceCall): Promise<CallToolResult> {
    const failureOf = (error: unknown) => this.#failureOf(error);
    const requests = this.#requests;
    if (!requests)
      return this.#inFlight.track(callInRounds(this.#client, tool, args, context, failureOf));
    const call = callOnce(requests, tool, args, context).catch(async (error: unknown) => {
      const probe = { signal: context.signal, timeoutMs: PROBE_WITHIN_MS, mayWatch: false };
      throw await blameSessionIfLost(failureOf(error), () => this.listTools(undefined, probe));
    });
    return this.#inFlight.track(call);
  }

  readResource(uri: string, context: SourceCall): Promise<CallToolResult> {
    const reading = this.#inFlight.track(
      readResource(this.#requests ?? this.#client, uri, context),
    );
    return reading.catch((error) => Promise.reject(this.#failureOf(error)));
  }

  rest(): void {
    this.#watch.rest();
  }

  /** Closes once the calls in flight have their answers. */
  async retire(): Promise<void> {
    this.#watch.stop();
    await this.#inFlight.idle();
    await this.close();
  }

  close(): Promise<void> {
    this.#watch.stop();
    const goodbye = async () => this.#transport.terminateSession?.();
    this.#closing ??= within(GOODBYE_WITHIN_MS, goodbye())
      .catch(() => {})
      .then(() => this.#client.close());
    return this.#closing;
  }

  /** A 2026 service sends changes to subscribers, and a 2025 one on a stream of the transport's. */
  async #openChanges(until: AbortSignal): Promise<ChangeStream | undefined> {
    if (this.#client.getProtocolEra() !== "modern") return this.#transport.openChanges?.(until);
    if (!this.#client.getServerCapabilities()?.tools?.listChanged) return undefined;
    const subscription = await this.#client.listen({ toolsListChanged: true });
    const ended = untilAborted(subscription.closed, until).catch(() => subscription.close());
    return { ended: ended.catch(() => {}).then(() => undefined) };
  }

  #failureOf(error: unknown): SourceFailure {
    const failure = classify(error, this.#transport.sessionId !== undefined);
    return (failure.kind === "dropped" && this.#transport.failure) || failure;
  }
}
