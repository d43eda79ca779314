import { hash } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { isObject, within } from "@internal/helpers";
import { looksLikeWrite } from "@internal/openapi";
import type { Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Access } from "../core/call-context.ts";
import { inSlices } from "../core/event-loop.ts";
import { sortedJson } from "../core/json.ts";
import type { Store } from "./store.ts";

interface SavedTool {
  readonly definition: Tool;
  readonly access: Access;
  readonly aliases?: readonly string[] | undefined;
}

// Each tool was checked in full before it was saved.
const tools = z.custom<readonly SavedTool[]>((list) => Array.isArray(list) && list.every(isTool));
const names = z.array(z.string());
const record = z.object({
  savedAt: z.number(),
  tools,
  withheld: tools,
  flawed: z.object({ repaired: names, dropped: names }),
  instructions: z.string().optional(),
  withholdsInstructions: z.boolean(),
  warnings: names.readonly(),
});

export type SavedListing = z.output<typeof record>;

// A listing without this was classed by `readOnlyHint` or the method alone, and has no aliases.
const CLASS_RULES = 2;
// A slow store must not cost more than asking the service would.
const WAIT_MS = 2000;
const MAX_PACKED_BYTES = 8 * 1024 ** 2;

/** One service's last listing, kept for the next process. Any failure only costs that one a listing. */
export class SavedCatalog {
  readonly #store: Store;
  readonly #key: string;
  readonly #ttlMs: number;

  /** A listing is found again only by an equal `setup`, of which the store sees just a hash. */
  constructor(store: Store, setup: unknown, ttlMs: number) {
    this.#store = store;
    this.#key = `catalog:v2:${hash("sha256", sortedJson(setup), "base64url")}`;
    this.#ttlMs = ttlMs;
  }

  async load(): Promise<SavedListing | undefined> {
    try {
      const packed = await within(WAIT_MS, this.#store.get(this.#key));
      if (packed === undefined) return undefined;
      const json = await promisify(gunzip)(Buffer.from(packed, "base64"));
      const saved = JSON.parse(json.toString());
      const listing = record.parse(saved);
      return saved.classRules === CLASS_RULES ? listing : underNewRules(listing);
    } catch {
      return undefined;
    }
  }

  /** Gives whether the store has it. */
  async save(listing: SavedListing): Promise<boolean> {
    try {
      const packed = await promisify(gzip)(await jsonOf(listing));
      const written =
        packed.length > MAX_PACKED_BYTES
          ? this.#store.delete(this.#key).then(() => false)
          : this.#store.set(this.#key, packed.toString("base64"), this.#ttlMs).then(() => true);
      return (await within(WAIT_MS, written)) ?? false;
    } catch {
      return false;
    }
  }
}

/** A tool at a time, since a large catalog would hold up every call. */
async function jsonOf({ tools, ...rest }: SavedListing): Promise<Buffer> {
  const head = JSON.stringify({ ...rest, classRules: CLASS_RULES }).slice(0, -1);
  const pieces = [Buffer.from(`${head},"tools":[`)];
  await inSlices(tools.entries(), ([index, tool]) => {
    pieces.push(Buffer.from(`${index > 0 ? "," : ""}${JSON.stringify(tool)}`));
  });
  return Buffer.concat([...pieces, Buffer.from("]}")]);
}

/** Gives an API's tools their routes. If a read may now be a write, the listing counts as expired. */
function underNewRules(listing: SavedListing): SavedListing {
  let { savedAt } = listing;
  const tools = listing.tools.map((tool) => {
    const { name, description = "", annotations } = tool.definition;
    const [route, path] = /^[A-Z]+ (\/.*)$/.exec(description.split("\n").at(-1) ?? "") ?? [];
    const operation = path && { operationId: name, path, declared: { summary: description } };
    const isInDoubt = annotations?.destructiveHint || (operation && looksLikeWrite(operation, {}));
    if (tool.access === "read" && isInDoubt) savedAt = 0;
    return route ? { ...tool, aliases: [route] } : tool;
  });
  return { ...listing, savedAt, tools };
}

function isTool(tool: unknown): boolean {
  if (!isObject(tool) || !isObject(tool.definition)) return false;
  const { name, inputSchema } = tool.definition;
  const hasAccess = tool.access === "read" || tool.access === "write";
  return hasAccess && typeof name === "string" && isObject(inputSchema);
}
