import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Limits } from "../config/schema.ts";
import type { ServiceConfig } from "../config/service-schema.ts";
import type { Logger } from "../logger.ts";
import { ToolError } from "../tool-error.ts";
import { routesTo } from "../transports/routes.ts";
import { type JsonObject, nestsDeeperThan } from "../util/json.ts";
import { clip } from "../util/text.ts";
import { within } from "../util/wait.ts";
import { explain, passOn } from "./call-outcome.ts";
import { CatalogKeeper } from "./catalog-keeper.ts";
import { connect } from "./connect.ts";
import type { CallOptions, Connection } from "./connection.ts";
import { Credential } from "./credential.ts";
import { ServiceFailure } from "./failure.ts";
import { listTools, type ServiceCatalog, type ServiceTool } from "./list-tools.ts";

const MAX_LOGGED_BYTES = 500;

/** An MCP server behind the pools. All its calls, from every pool, share one connection. */
export class Service {
  readonly name: string;
  readonly description: string | undefined;
  /** Settles when the first catalog has loaded, failed, or kept the pools waiting long enough. */
  readonly started: Promise<void>;
  readonly #limits: Limits;
  readonly #credential: Credential;
  readonly #keeper: CatalogKeeper;

  constructor(name: string, config: ServiceConfig, limits: Limits, logger: Logger) {
    this.name = name;
    this.description = config.description;
    this.#limits = limits;
    const credential = new Credential(config, (problem) =>
      logger.warn({ service: name, ...problem }, "A service's auth adapter gave no token"),
    );
    this.#credential = credential;
    const forLog = (text: string) => clip(credential.redact(text), MAX_LOGGED_BYTES);
    const routes = routesTo(config, credential, {
      maxReplyBytes: limits.maxServiceReplyBytes,
      onOutput: (line) => logger.info({ service: name, line: forLog(line) }, "A service printed"),
    });
    this.#keeper = new CatalogKeeper({
      limits,
      open: (deadline, events) => connect(routes, deadline, events),
      list: async (connection, deadline) => ({
        ...(await listTools(connection, config, limits, deadline)),
        instructions: connection.instructions && credential.redact(connection.instructions),
      }),
      onReady({ tools, flawed }) {
        logger.info({ service: name, tools: tools.size }, "A service is ready");
        if (flawed.repaired.length + flawed.dropped.length === 0) return;
        logger.warn({ service: name, ...flawed }, "A service listed tools that are not valid MCP");
      },
      onFailure({ message }) {
        const reason = forLog(message);
        logger.warn({ service: name, reason }, "A service is unavailable. Trying again.");
      },
    });
    this.started = within(limits.catalogWaitMs, this.#keeper.refresh());
  }

  get catalog(): ServiceCatalog | undefined {
    return this.#keeper.catalog;
  }

  get isAvailable(): boolean {
    return this.#keeper.catalog !== undefined && this.#keeper.failure === undefined;
  }

  /** Calls a tool, and rejects with a ToolError. A write that may have run is never sent again. */
  async call(tool: ServiceTool, args: JsonObject, options: CallOptions): Promise<CallToolResult> {
    const giveUpAt = Date.now() + this.#limits.callTimeoutMs;
    const attempt = () => this.#attempt(tool, args, options, giveUpAt);
    try {
      return await attempt().catch((error: unknown) => {
        const kind = error instanceof ServiceFailure && error.kind;
        if (kind === "session_expired" || (kind === "dropped" && tool.readOnly)) return attempt();
        throw error;
      });
    } catch (error) {
      if (!(error instanceof ServiceFailure)) throw error;
      throw explain(error, { service: this.name, readOnly: tool.readOnly }, this.#credential);
    }
  }

  close(): Promise<void> {
    return this.#keeper.close();
  }

  async #attempt(
    tool: ServiceTool,
    args: JsonObject,
    options: CallOptions,
    giveUpAt: number,
  ): Promise<CallToolResult> {
    const connection = this.#keeper.connection ?? (await this.#reconnect());
    this.#requireUnchanged(tool);
    try {
      const timeout = Math.max(1, giveUpAt - Date.now());
      const result = await this.#credential.forCall(tool, () =>
        connection.callTool(tool.definition, args, { ...options, timeout }),
      );
      const { maxJsonDepth } = this.#limits;
      if (nestsDeeperThan(result, maxJsonDepth)) {
        throw new ServiceFailure("too_large", `its reply nests over ${maxJsonDepth} levels`);
      }
      return passOn(result, this.#credential);
    } catch (error) {
      const kind = error instanceof ServiceFailure && error.kind;
      if (kind === "session_expired") this.#keeper.discard(connection);
      // It may come back with other tools, so find out now rather than at the next refresh.
      if (kind === "unreachable") void this.#keeper.refresh();
      throw error;
    }
  }

  async #reconnect(): Promise<Connection> {
    await within(this.#limits.catalogWaitMs, this.#keeper.refresh());
    const { connection, failure } = this.#keeper;
    if (connection) return connection;
    // Whatever went wrong, the call itself was never sent.
    const kind = failure?.kind === "unauthorized" ? failure.kind : "unreachable";
    throw new ServiceFailure(kind, failure?.message ?? "it is still connecting");
  }

  /** A restarted service may have turned the tool into a write, for which nobody was asked. */
  #requireUnchanged({ definition: { name }, readOnly }: ServiceTool): void {
    if (this.catalog?.tools.get(name)?.readOnly === readOnly) return;
    throw new ToolError(
      "tool_changed",
      `The service "${this.name}" has changed or removed this tool, so it was not called. Search for it again.`,
    );
  }
}
