import type { ServiceCatalog } from "@fixtures/services/catalog";
import { z } from "zod";
import { ProbeError } from "../probe-error.ts";
import { parseJson, readText } from "../read-file.ts";

const toolId = z.object({ server: z.string().min(1), name: z.string().min(1) });
const toolLine = toolId.extend({
  description: z.string().nullish(),
  inputSchema: z.looseObject({}).nullish(),
  outputSchema: z.looseObject({}).nullish(),
  annotations: z.looseObject({}).nullish(),
});
const queryLine = z.object({
  query: z.string().trim().min(1).max(2000),
  expected: z.array(toolId).min(1),
  source: z.string().optional(),
});

export interface LabelledQuery {
  readonly query: string;
  readonly source: string | undefined;
  /** As `<service>__<tool>`, which is also eve's name for a tool. */
  readonly expected: string[];
}

export const ID_KEY = "toolpool-probe/id";

/** A catalog and its queries, with each server under a name that eve takes for a connection. */
export async function readLabelledData(
  catalogFile: string,
  queriesFile: string,
): Promise<{ services: ServiceCatalog[]; queries: LabelledQuery[] }> {
  const services = new Map<string, ServiceCatalog>();
  const ids = new Map<string, string>();
  for (const [place, { server, ...tool }] of await readLines(catalogFile, toolLine)) {
    const taken = () => new Set([...services.values()].map(({ name }) => name));
    const service = services.get(server) ?? {
      name: connectionName(server, taken()),
      description: server,
      tools: [],
    };
    services.set(server, service);
    const [key, id] = [JSON.stringify([server, tool.name]), `${service.name}__${tool.name}`];
    if (ids.has(key)) throw new ProbeError(`${place}: ${key} is listed twice. Keep one.`);
    ids.set(key, id);
    service.tools.push({
      ...Object.fromEntries(Object.entries(tool).filter(([, value]) => value !== null)),
      name: tool.name,
      inputSchema: { ...tool.inputSchema, type: "object" },
      _meta: { [ID_KEY]: id },
    });
  }

  const queries = (await readLines(queriesFile, queryLine)).map(([place, line]) => {
    const expected = line.expected.flatMap(
      ({ server, name }) => ids.get(JSON.stringify([server, name])) ?? [],
    );
    if (expected.length > 0) return { query: line.query, source: line.source, expected };
    throw new ProbeError(`${place}: No expected tool is in ${catalogFile}. Check the names.`);
  });
  return { services: [...services.values()], queries };
}

async function readLines<T>(file: string, schema: z.ZodType<T>): Promise<[string, T][]> {
  const lines = (await readText(file)).split(/\r\n?|\n/).flatMap((line, index): [string, T][] => {
    const place = `${file}:${index + 1}`;
    return line.trim() ? [[place, parseJson(line, schema, place)]] : [];
  });
  if (lines.length > 0) return lines;
  throw new ProbeError(`${file} is empty. Give one JSON object on each line.`);
}

function connectionName(server: string, taken: ReadonlySet<string>): string {
  const words = server
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 50);
  const base = /^[a-z]/.test(words) && words !== "eve" ? words : `s-${words}`;
  let name = base;
  for (let copy = 2; taken.has(name); copy += 1) name = `${base}-${copy}`;
  return name;
}
