import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { PROBE_DIR } from "../rig/rig.ts";

// Recorded replies and public data sets, read from the packages that publish them.

const anyRecord = z.record(z.string(), z.unknown());
export type Row = z.infer<typeof anyRecord>;

export function packagePath(...path: string[]): string {
  return join(PROBE_DIR, "node_modules", ...path);
}

export function packageText(...path: string[]): string {
  return readFileSync(packagePath(...path), "utf8");
}

function packageJson<T>(schema: z.ZodType<T>, ...path: string[]): T {
  return schema.parse(JSON.parse(packageText(...path)));
}

/** GitHub's first reply in a recorded scenario. */
export function githubReply(scenario: string): unknown {
  const folder = `@octokit/fixtures/scenarios/api.github.com/${scenario}`;
  return packageJson(z.array(anyRecord), folder, "normalized-fixture.json")[0]?.response;
}

/** Gives the objects that GitHub's example webhooks of one event are about. */
export function readWebhooks(): (event: string) => Row[] {
  const schema = z.array(z.object({ name: z.string(), examples: z.array(anyRecord) }));
  const events = packageJson(schema, "@octokit/webhooks-examples/api.github.com/index.json");
  return (event) =>
    (events.find(({ name }) => name === event)?.examples ?? []).map((example) =>
      anyRecord.parse(example[event]),
    );
}

export function tableRows(table: string, limit: number): Row[] {
  return packageJson(z.array(anyRecord), `vega-datasets/data/${table}.json`).slice(0, limit);
}

/** The characters of Les Misérables and who meets whom, as the memory server stores a graph. */
export function characterGraph(): Row[] {
  const schema = z.object({
    nodes: z.array(z.object({ name: z.string(), group: z.int() })),
    links: z.array(z.object({ source: z.int(), target: z.int() })),
  });
  const { nodes, links } = packageJson(schema, "vega-datasets/data/miserables.json");
  return [
    ...nodes.map(({ name, group }) => ({
      type: "entity",
      name,
      entityType: "character",
      observations: [`In group ${group}`],
    })),
    ...links.map(({ source, target }) => ({
      type: "relation",
      from: nodes[source]?.name,
      to: nodes[target]?.name,
      relationType: "appears with",
    })),
  ];
}
