import type { JsonObject } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Limits } from "../../core/limits.ts";
import type { Credential } from "../credentials/credential.ts";
import { SourceFailure } from "../failure.ts";
import { Cookies } from "../network/cookies.ts";
import type { McpServiceConfig } from "../service-config.ts";
import type { ListContext, Listing, Source, SourceCall, SourceEvents } from "../source.ts";
import { type Connection, type ConnectionEvents, connect } from "./connection.ts";
import { listTools } from "./list-tools.ts";
import { routesTo } from "./transports/routes.ts";

/** An MCP server. Calls go over the connection that gave the last listing, and over no other. */
export class McpSource implements Source, ConnectionEvents {
  readonly #credential: Credential;
  readonly #config: McpServiceConfig;
  readonly #limits: Limits;
  readonly #events: SourceEvents;
  readonly #cookies = new Cookies(() => this.#credential);
  #connection: Connection | undefined;
  #listedGrantId: string | undefined;
  #hadSession = false;
  #retiring: Connection[] = [];

  constructor(
    config: McpServiceConfig,
    credential: Credential,
    limits: Limits,
    events: SourceEvents,
  ) {
    this.#credential = credential;
    this.#config = config;
    this.#limits = limits;
    this.#events = events;
  }

  get isCurrent(): boolean {
    if (this.#listedGrantId !== this.#credential.grantId) return false;
    return this.#connection !== undefined && !this.#connection.mayMissChanges;
  }

  /** A cookie may be a session too. */
  get keepsSession(): boolean {
    return this.#hadSession || this.#cookies.stateId !== undefined;
  }

  get stateId(): string | undefined {
    return this.#hadSession ? this.#connection?.id : this.#cookies.stateId;
  }

  get mustStayOpen(): boolean {
    return this.#connection?.mustStayOpen ?? false;
  }

  async list(context: ListContext): Promise<Listing> {
    const current = this.#connection;
    if (current) {
      try {
        return await listTools(current, this.#limits, context);
      } catch (error) {
        // Connecting again would only add requests, and lose what the session holds.
        const { kind } = error as SourceFailure;
        const mayPass = kind === "rate_limited" || (kind === "unreachable" && this.#hadSession);
        if (this.#config.url && mayPass) throw error;
        // A program that does one thing at a time lists nothing during a long call, and is well.
        if (context.signal.aborted && !this.#config.url && current.isBusy) throw error;
        this.#discard(current);
        if (context.signal.aborted) throw error;
      }
    }
    const routes = routesTo(this.#config, this.#credential, {
      cookies: this.#cookies,
      maxReplyBytes: this.#limits.maxServiceReplyBytes,
      onOutput: (line) => this.#events.onOutput(line),
    });
    const fresh = await connect(routes, context, this);
    try {
      const listing = await listTools(fresh, this.#limits, context);
      this.#connection = fresh;
      this.#listedGrantId = this.#credential.grantId;
      this.#hadSession = fresh.keepsSession;
      return listing;
    } catch (error) {
      await fresh.close();
      throw error;
    }
  }

  call(tool: Tool, args: JsonObject, context: SourceCall): Promise<CallToolResult> {
    return this.#ask((connection) => connection.callTool(tool, args, context));
  }

  readResource(uri: string, context: SourceCall): Promise<CallToolResult> {
    return this.#ask((connection) => connection.readResource(uri, context));
  }

  async #ask(send: (connection: Connection) => Promise<CallToolResult>): Promise<CallToolResult> {
    const connection = this.#connection;
    if (!connection) throw new SourceFailure("session_expired", "the connection closed");
    try {
      return await send(connection);
    } catch (error) {
      if ((error as SourceFailure).kind === "session_expired") this.#discard(connection);
      throw error;
    }
  }

  rest(): void {
    this.#connection?.rest();
  }

  async close(): Promise<void> {
    const connections = [this.#connection, ...this.#retiring];
    this.#connection = undefined;
    await Promise.all(connections.map(async (open) => open?.close()));
  }

  onChanged(): void {
    this.#events.onChanged();
  }

  onClosed(connection: Connection, failure: SourceFailure): void {
    if (connection !== this.#connection) return;
    this.#connection = undefined;
    this.#events.onLost(failure);
  }

  /** Gives up a connection that the service no longer knows. */
  #discard(connection: Connection): void {
    if (this.#connection !== connection) return;
    this.#connection = undefined;
    this.#retiring.push(connection);
    void connection.retire().then(() => {
      this.#retiring = this.#retiring.filter((other) => other !== connection);
    });
  }
}
