import type { Catalog } from "../../catalog/catalog.ts";
import type { PoolTool } from "../../catalog/section.ts";
import { inSlices, ownTurn } from "../../core/event-loop.ts";
import type { ServiceTool } from "../../services/tool-set.ts";
import type { SearchDocument } from "./fields.ts";
import { ABSENT, JoinedIndex, type Part } from "./joined-index.ts";
import { buildPostings, type Postings } from "./postings.ts";

interface CatalogIndex {
  readonly index: JoinedIndex;
  /** By position, with those that the pool filters out. */
  readonly tools: readonly PoolTool[];
}

/** Tools that were indexed together. */
interface Batch {
  readonly size: number;
  readonly postings: Promise<Postings>;
}

const MANY_TOOLS = 5000;

const indexes = new WeakMap<Catalog, Promise<CatalogIndex>>();
// A tool is indexed once for all pools and people, and a reload that keeps its service keeps that.
const places = new WeakMap<ServiceTool, { readonly batch: Batch; readonly at: number }>();
// One section at a time, or two that share tools would both index them.
let placing = Promise.resolve();

/** A catalog's search index. It shares the postings of the tools that other catalogs have too. */
export function indexOf(catalog: Catalog): Promise<CatalogIndex> {
  const index = indexes.get(catalog) ?? build(catalog);
  indexes.set(catalog, index);
  return index;
}

async function build({ sections }: Catalog): Promise<CatalogIndex> {
  const parts: Part[] = [];
  let start = 0;
  for (const section of sections) {
    await section.prepare();
    await (placing = placing.then(() => indexNewTools(section.tools)));
    for (const [{ postings }, positions] of await positionsOf(section.tools, start)) {
      parts.push({ postings: await postings, positions });
    }
    start += section.tools.length;
  }
  if (start > MANY_TOOLS) await ownTurn();
  const built = { index: new JoinedIndex(parts), tools: sections.flatMap(({ tools }) => tools) };
  // The search that waits for this is a long step too.
  if (start > MANY_TOOLS) await ownTurn();
  return built;
}

/** A batch that is mostly other tools is not used, or a few tools would keep many dead ones in memory. */
async function indexNewTools(tools: readonly PoolTool[]): Promise<void> {
  const byBatch = Map.groupBy(tools, ({ source }) => places.get(source)?.batch);
  const fresh = [...byBatch].flatMap(([batch, used]) =>
    batch && used.length >= batch.size / 2 ? [] : used,
  );
  if (fresh.length === 0) return;
  const documents: SearchDocument[] = [];
  await inSlices(fresh, (tool) => documents.push(documentOf(tool)));
  const batch = { size: fresh.length, postings: buildPostings(documents) };
  await inSlices(fresh.entries(), ([at, { source }]) => places.set(source, { batch, at }));
}

async function positionsOf(
  tools: readonly PoolTool[],
  start: number,
): Promise<Map<Batch, Int32Array>> {
  const byBatch = new Map<Batch, Int32Array>();
  await inSlices(tools.entries(), ([index, { source }]) => {
    const place = places.get(source);
    if (!place) return;
    const positions = byBatch.get(place.batch) ?? new Int32Array(place.batch.size).fill(ABSENT);
    positions[place.at] = start + index;
    byBatch.set(place.batch, positions);
  });
  return byBatch;
}

function documentOf({ service, source }: PoolTool): SearchDocument {
  const { name, title, description, inputSchema } = source.definition;
  const serverDescription = service.setup.config.description;
  const examples = source.settings?.examples;
  return {
    server: service.name,
    serverDescription,
    name,
    title,
    description,
    examples,
    inputSchema,
  };
}
