import { generateCatalog, type ToolDefinition } from "@fixtures/services/catalog";

/** Realistic tools for one service. Each takes an `id`, and the service sends it back. */
export function benchTools(count: number): ToolDefinition[] {
  return generateCatalog(count, 1).flatMap(({ name, tools }) =>
    tools.map((tool) => ({ ...tool, name: `${name}_${tool.name}` })),
  );
}
