import type { CallToolResult } from "@modelcontextprotocol/client";
import { type JsonObject, nestsDeeperThan } from "../../core/json.ts";
import type { Logger } from "../../core/logger.ts";
import { ToolError } from "../../core/tool-error.ts";
import { within } from "../../core/wait.ts";
import type { Limits } from "../../host/config/schema.ts";
import type { ServiceConfig } from "../../host/config/service-schema.ts";
import { Credential } from "../../sources/credentials/credential.ts";
import { ServiceFailure } from "../../sources/failure.ts";
import { connect } from "../../sources/mcp/connect.ts";
import type { CallOptions, Connection } from "../../sources/mcp/connection.ts";
import { listTools, type ServiceCatalog, type ServiceTool } from "../../sources/mcp/list-tools.ts";
import { routesTo } from "../../sources/mcp/transports/routes.ts";
import { applyLock, type LockedService } from "../lock/lock.ts";
import { CallGate } from "./call-gate.ts";
import { explain, passOn } from "./call-outcome.ts";
import { CatalogKeeper } from "./catalog-keeper.ts";
import { serviceLog } from "./service-log.ts";

/** All that a service's behaviour depends on. While it stays equal, the service can be kept. */
export interface ServiceSetup {
  readonly name: string;
  readonly config: ServiceConfig;
  readonly limits: Limits;
  readonly locked: LockedService | undefined;
}

/** An MCP server behind the pools. All its calls, from every pool, share one connection. */
export class Service {
  readonly setup: ServiceSetup;
  readonly name: string;
  /** Settles when the first catalog has loaded, failed, or kept the pools waiting long enough. */
  readonly started: Promise<void>;
  /** Settles when the first catalog has loaded or failed, however long that takes. */
  readonly tried: Promise<void>;
  readonly #limits: Limits;
  readonly #credential: Credential;
  readonly #keeper: CatalogKeeper;
  readonly #gate: CallGate;

  constructor(setup: ServiceSetup, logger: Logger) {
    const { name, config, limits, locked } = setup;
    this.setup = setup;
    this.name = name;
    this.#limits = limits;
    const log = serviceLog(name, logger, (text) => credential.redact(text));
    const credential: Credential = new Credential(config, log.noToken);
    this.#credential = credential;
    const slots = config.maxConcurrentCalls ?? limits.maxConcurrentCalls;
    this.#gate = new CallGate(name, slots, limits, log.paused);
    const routes = routesTo(config, credential, {
      maxReplyBytes: limits.maxServiceReplyBytes,
      onOutput: log.printed,
      isWrite: (tool) => this.catalog?.tools.get(tool)?.readOnly === false,
    });
    this.#keeper = new CatalogKeeper({
      limits,
      open: (deadline, events) => connect(routes, deadline, events),
      async list(connection, deadline) {
        const catalog = {
          ...(await listTools(connection, config, limits, deadline)),
          instructions: connection.instructions && credential.redact(connection.instructions),
        };
        return locked ? applyLock(catalog, locked) : catalog;
      },
      onReady: (catalog) => {
        this.#gate.reset();
        log.ready(catalog);
      },
      onFailure: log.failed,
    });
    this.tried = this.#keeper.refresh();
    this.started = within(limits.catalogWaitMs, this.tried);
  }

  get catalog(): ServiceCatalog | undefined {
    return this.#keeper.catalog;
  }

  get isAvailable(): boolean {
    return this.#keeper.catalog !== undefined && this.#keeper.failure === undefined;
  }

  /** Why it is not available. */
  get problem(): string {
    return this.#credential.redact(this.#keeper.failure?.message ?? "it is still connecting");
  }

  /** Calls a tool, and rejects with a ToolError. A write that may have run is never sent again. */
  async call(tool: ServiceTool, args: JsonObject, options: CallOptions): Promise<CallToolResult> {
    const giveUpAt = Date.now() + this.#limits.callTimeoutMs;
    const attempt = () => this.#attempt(tool, args, options, giveUpAt);
    const retry = (error: unknown) => {
      const kind = error instanceof ServiceFailure && error.kind;
      if (kind === "session_expired" || (kind === "dropped" && tool.readOnly)) return attempt();
      throw error;
    };
    try {
      return await this.#gate.pass(options.agent, options.signal, () => attempt().catch(retry));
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
    // The change may be that this tool now writes.
    if (
      this.#keeper.isStale &&
      !(await within(this.#limits.catalogWaitMs, this.#keeper.catchUp()))
    ) {
      throw new ServiceFailure(
        "unreachable",
        "it has announced new tools, and not yet listed them",
      );
    }
    const connection = this.#keeper.connection ?? (await this.#reconnect());
    this.#requireUnchanged(tool);
    const timeout = giveUpAt - Date.now();
    if (timeout <= 0) {
      throw new ToolError(
        "service_busy",
        `The service "${this.name}" was not ready for this call in time, so it was not sent. Try again.`,
      );
    }
    try {
      const result = await connection.callTool(tool.definition, args, { ...options, timeout });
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
