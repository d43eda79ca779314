import type { Tool } from "@modelcontextprotocol/server";
import { globMatcher } from "../core/glob.ts";
import type { PoolConfig } from "../host/config/schema.ts";
import type { ServiceTool } from "../sources/mcp/list-tools.ts";
import { publishNames, safeName, type ToolIdentity, WRITE_MARKER } from "./names.ts";
import type { Service } from "./service/service.ts";

export interface PoolTool {
  readonly service: Service;
  readonly source: ServiceTool;
  /** The service's definition, under the published name. */
  readonly definition: Tool;
}

/** A pool's tools at one moment. It is replaced, never changed. */
export interface Catalog {
  readonly tools: readonly PoolTool[];
  readonly byName: ReadonlyMap<string, PoolTool>;
  /** The tools that a lock keeps out of `tools`. */
  readonly withheld: readonly PoolTool[];
  /** The pool's `allow` and `block` patterns that match none of the services' tools. */
  readonly idlePatterns: readonly string[];
}

export function buildCatalog(services: readonly Service[], config: PoolConfig): Catalog {
  const offered = services.flatMap((service) =>
    [...(service.catalog?.tools.values() ?? []), ...(service.catalog?.withheld ?? [])].map(
      (source) => ({
        server: service.name,
        tool: source.definition.name,
        readOnly: source.readOnly,
        service,
        source,
      }),
    ),
  );
  // Named before they are filtered, so that a pattern cannot change another tool's name.
  const named = [...publishNames(offered, config.names)];

  const { allow, block = [] } = config.tools;
  const filters = new Map([...(allow ?? []), ...block].map((glob) => [glob, toolMatcher(glob)]));
  const permitted = named
    .filter(([name, tool]) => {
      const matches = (glob: string) => filters.get(glob)?.(name, tool);
      return (!allow || allow.some(matches)) && !block.some(matches);
    })
    .map(([name, { service, source }]) => ({
      service,
      source,
      definition: { ...source.definition, name },
    }));

  const { tools = [], withheld = [] } = Object.groupBy(permitted, ({ service, source }) =>
    service.catalog?.tools.has(source.definition.name) ? "tools" : "withheld",
  );

  return {
    tools,
    withheld,
    byName: new Map(tools.map((tool) => [tool.definition.name, tool])),
    idlePatterns: [...filters]
      .filter(([, matches]) => !named.some(([name, tool]) => matches(name, tool)))
      .map(([glob]) => glob),
  };
}

/** Patterns are on `<server>__<tool>`, but a name copied from a listing must not miss its tool. */
function toolMatcher(glob: string): (published: string, tool: ToolIdentity) => boolean {
  const matches = globMatcher([glob]);
  // Otherwise `crm__w*` would match every write, through the marker.
  const spellsMarker = glob.includes(WRITE_MARKER);
  return (published, { server, tool, readOnly }) =>
    published === glob ||
    matches(`${server}__${tool}`) ||
    matches(`${safeName(server)}__${safeName(tool)}`) ||
    (spellsMarker && !readOnly && (matches(published) || matches(server + WRITE_MARKER + tool)));
}
