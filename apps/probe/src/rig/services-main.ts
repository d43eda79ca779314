// The process that serves a catalog: one real MCP server for each service, on alternate SDKs.
import { readFileSync } from "node:fs";
import { type FixtureTool, startService } from "@fixtures/services";
import type { ServiceCatalog, ToolDefinition } from "@fixtures/services/catalog";
import { z } from "zod";
import { listOf, recordOf } from "../truth.ts";
import { createGate, HELD } from "./gate.ts";

const { seed, services }: { seed: number; services: ServiceCatalog[] } = JSON.parse(
  readFileSync(process.argv[2] ?? "", "utf8"),
);

const passGate = createGate();

function serve(definition: ToolDefinition): FixtureTool {
  const { name } = definition;
  return {
    definition,
    async call(args) {
      const { id } = z.object({ id: z.string() }).parse(args);
      if (id.startsWith(HELD)) await passGate();
      const value = name.startsWith("list_") ? listOf(seed, name, id) : recordOf(seed, name, id);
      return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
    },
  };
}

const urls = await Promise.all(
  services.map(async ({ name, tools }, index) => {
    const { url } = await startService({ tools: tools.map(serve), sdk: index % 2 ? "v1" : "v2" });
    return [name, url];
  }),
);
console.log(`serving ${JSON.stringify(Object.fromEntries(urls))}`);
