import type { Tool } from "@modelcontextprotocol/server";
import { Memo } from "../core/memo.ts";
import { type Naming, publishNames } from "./names.ts";
import type { Service } from "./service/service.ts";
import type { Standing } from "./service/standing.ts";
import type { ServiceTool } from "./service/tool-set.ts";

export interface PoolTool {
  readonly service: Service;
  readonly source: ServiceTool;
  /** The service's definition, under the published name. */
  readonly definition: Tool;
  /** Whether a lock keeps it from use. */
  readonly isWithheld: boolean;
}

/**
 * The tools of one service under their published names, before any pool's filter. All pools and
 * people who are listed the same tools share one, so keep what is costly to build beside it.
 * Services whose names are alike enough for their tools' names to clash share a section.
 */
export interface Section {
  readonly tools: readonly PoolTool[];
  readonly byName: ReadonlyMap<string, PoolTool>;
}

const sections = new Memo<Section>();

export function sectionOf(standings: readonly Standing[], naming: Naming): Section {
  const keys = standings.flatMap(({ toolSet }) => toolSet ?? []);
  return sections.get([naming, ...keys], () => {
    const offered = standings.flatMap(({ service, toolSet }) =>
      [...(toolSet?.tools.values() ?? []), ...(toolSet?.withheld ?? [])].map((source) => ({
        server: service.name,
        tool: source.definition.name,
        readOnly: source.access === "read",
        service,
        source,
        isWithheld: !toolSet?.tools.has(source.definition.name),
      })),
    );
    const tools = [...publishNames(offered, naming)].map(
      ([name, { service, source, isWithheld }]) => ({
        service,
        source,
        definition: { ...source.definition, name },
        isWithheld,
      }),
    );
    return { tools, byName: new Map(tools.map((tool) => [tool.definition.name, tool])) };
  });
}
