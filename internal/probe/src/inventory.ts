import type { Client, RequestOptions, Tool } from "@modelcontextprotocol/client";
import { z } from "zod";

const MAX_PAGES = 1000;

const serviceSchema = z.object({
  name: z.string(),
  state: z.string(),
  withheld: z.int(),
  /** An HTTP API, whose tools come from a document, and which no call has reached yet. */
  isUntried: z.boolean().optional(),
});
const toolSchema = z.object({
  name: z.string(),
  readOnly: z.boolean(),
  description: z.string(),
  signature: z.string().optional(),
  service: z.string().optional(),
  ownName: z.string().optional(),
});
const page = z.object({
  services: z.array(serviceSchema),
  storeProblem: z.string().optional(),
  tools: z.array(toolSchema),
  settingProblems: z.array(z.string()).optional(),
  nextOffset: z.int().optional(),
});

/** What an endpoint offers one agent, whether it is listed or stands behind a search. */
export interface Inventory {
  readonly isPool: boolean;
  /** Whether the model finds these tools with `search_tools`. */
  readonly searches: boolean;
  readonly services: z.output<typeof serviceSchema>[];
  /** Why a pool's store takes no writes. Only a recheck tells. */
  readonly storeProblem?: string | undefined;
  readonly tools: z.output<typeof toolSchema>[];
  /** The pins and `toolSettings` that do nothing. Absent for a pool that has neither. */
  readonly settingProblems?: string[] | undefined;
}

/**
 * It calls no service's tool: only a pool's own reads, and nothing on any other endpoint. With
 * `recheck`, a pool first has its services list their tools again.
 *
 * @example const { services, tools } = await readInventory(client, await client.listTools())
 */
export async function readInventory(
  client: Client,
  listing: { readonly tools: readonly Tool[] },
  { recheck = true, ...options }: RequestOptions & { readonly recheck?: boolean } = {},
): Promise<Inventory> {
  const isPool = client.getServerVersion()?.name === "toolpool";
  const listed = listing.tools.map(({ name, description = "", annotations }) => ({
    name,
    description,
    readOnly: annotations?.readOnlyHint === true,
  }));
  if (!isPool) return { isPool, searches: false, services: [], tools: listed };

  const searches = ["search_tools", "call_tool", "call_write_tool"].every((own) =>
    listed.some(({ name }) => name === own),
  );
  return { isPool, searches, ...(await readCatalog(client, options, recheck)) };
}

/**
 * A pool's inventory without its tools, in one request.
 *
 * @example const { services } = await readHealth(client, { recheck: true })
 */
export function readHealth(
  client: Client,
  { recheck, ...options }: RequestOptions & { readonly recheck: boolean },
): Promise<Pick<Inventory, "services" | "storeProblem">> {
  return readPage(client, options, { offset: Number.MAX_SAFE_INTEGER, recheck });
}

async function readCatalog(
  client: Client,
  options: RequestOptions,
  recheck: boolean,
): Promise<Pick<Inventory, "services" | "storeProblem" | "settingProblems" | "tools">> {
  let { nextOffset, ...catalog } = await readPage(client, options, { offset: 0, recheck });
  for (let pages = 1; nextOffset !== undefined; pages += 1) {
    if (pages === MAX_PAGES)
      throw new RangeError(`The pool's catalog has over ${MAX_PAGES} pages.`);
    const next = await readPage(client, options, { offset: nextOffset, recheck: false });
    catalog.tools.push(...next.tools);
    ({ nextOffset } = next);
  }
  return catalog;
}

async function readPage(
  client: Client,
  options: RequestOptions,
  args: { offset: number; recheck: boolean },
): Promise<z.output<typeof page>> {
  const result = await client.callTool({ name: "toolpool.catalog", arguments: args }, options);
  if (result.isError) throw new Error("It did not give its catalog. Upgrade the pool server.");
  return page.parse(result.structuredContent);
}
