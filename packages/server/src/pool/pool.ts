import type { CallToolResult } from "@modelcontextprotocol/server";
import type { JsonObject } from "../core/json.ts";
import type { Logger } from "../core/logger.ts";
import { ToolError } from "../core/tool-error.ts";
import { within } from "../core/wait.ts";
import type { Limits, PoolConfig } from "../host/config/schema.ts";
import type { CallOptions } from "../sources/mcp/connection.ts";
import type { WriteLog } from "../surface/programs/write-log.ts";
import { buildCatalog, type Catalog, type PoolTool } from "./catalog.ts";
import { checkArguments } from "./schemas/check-arguments.ts";
import type { Service } from "./service/service.ts";
import { unknownTool } from "./unknown-tool.ts";

export interface Caller extends CallOptions {
  readonly agent: string;
  /** Set on a path that was approved as a read: why it cannot write, and what to do instead. */
  readonly readsOnly?: string | undefined;
  /** Where to record each write that the policy lets through. */
  readonly writes?: WriteLog;
}

/** A named set of services, and the one policy path that every call to them takes. */
export class Pool {
  readonly name: string;
  readonly config: PoolConfig;
  readonly services: readonly Service[];
  readonly limits: Limits;
  readonly logger: Logger;
  #built: { readonly catalog: Catalog; readonly from: readonly unknown[] } | undefined;

  constructor(
    name: string,
    config: PoolConfig,
    services: readonly Service[],
    limits: Limits,
    logger: Logger,
  ) {
    this.name = name;
    this.config = config;
    this.services = services;
    this.limits = limits;
    this.logger = logger;
  }

  /** Waits for the services' first catalogs. Once the server is warm, this is no wait. */
  async loaded(maxWaitMs = this.limits.catalogWaitMs): Promise<void> {
    await within(maxWaitMs, Promise.all(this.services.map((service) => service.started)));
  }

  /** The tools as last listed. It never asks a service. */
  catalog(): Catalog {
    const from = this.services.map((service) => service.catalog);
    if (this.#built?.from.every((source, index) => source === from[index])) {
      return this.#built.catalog;
    }
    const catalog = buildCatalog(this.services, this.config);
    this.#built = { catalog, from };
    if (catalog.idlePatterns.length > 0 && from.every(Boolean)) {
      this.logger.warn(
        { pool: this.name, patterns: catalog.idlePatterns },
        'Patterns in "tools" match no tool. Check their spelling.',
      );
    }
    return catalog;
  }

  /** The names of the services that are not answering. */
  unavailable(): string[] {
    return this.services.filter((service) => !service.isAvailable).map(({ name }) => name);
  }

  /** The tool with this published name. A known one does not wait for slower services. */
  async find(name: string): Promise<PoolTool> {
    const starting = new Set(this.services.filter((service) => !service.catalog));
    while (!this.catalog().byName.has(name) && starting.size > 0) {
      const next = [...starting].map((service) => service.started.then(() => service));
      starting.delete(await Promise.race(next));
    }
    const tool = this.catalog().byName.get(name);
    if (!tool) throw unknownTool(name, this.catalog(), this.unavailable());
    return tool;
  }

  /** Why this caller may not run this tool, if it may not. */
  refusal({ source, definition }: PoolTool, caller: Caller): ToolError | undefined {
    if (source.readOnly) return undefined;
    if (this.config.readOnly) {
      return new ToolError(
        "pool_read_only",
        `${definition.name} is a write, and the pool "${this.name}" is read-only. Nothing was changed. Tell the user that this cannot be done from here.`,
      );
    }
    if (caller.readsOnly === undefined) return undefined;
    return new ToolError(
      "not_a_read",
      `${definition.name} is a write, and did not run: ${caller.readsOnly}`,
    );
  }

  async call(tool: PoolTool, args: JsonObject, caller: Caller): Promise<CallToolResult> {
    const refusal = this.refusal(tool, caller);
    if (refusal) throw refusal;
    checkArguments(tool.definition, args);
    const send = () => tool.service.call(tool.source, args, caller);
    if (tool.source.readOnly || !caller.writes) return send();
    return caller.writes.track(tool.definition.name, args, send);
  }
}
