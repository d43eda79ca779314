import { hash } from "node:crypto";
import { isObject } from "@internal/helpers";
import type { Limits } from "../../core/limits.ts";
import { clip } from "../../core/text.ts";
import { SourceFailure } from "../failure.ts";
import type { ListContext, Listing } from "../source.ts";
import type { Connection, ToolsPage } from "./connection.ts";

const MAX_EMPTY_PAGES = 1000;
// All of a catalog's pages are held at once, so together they may fill only so many replies.
const REPLIES_PER_CATALOG = 4;
const MAX_NAMED_BYTES = 300;
const REPEATS = "Its listing repeats a page, so it may have tools that it never lists.";

/** Reads every page of a service's tools, and withholds those that a pool cannot call. */
export async function listTools(
  connection: Connection,
  limits: Limits,
  context: ListContext,
): Promise<Listing> {
  const { tools, repeats } = await readPages(connection, limits, context);
  const warnings = repeats ? [REPEATS] : [];
  const tasks = tools.filter(requiresTask).map(({ name }) => name);
  if (tasks.length > 0) {
    const names = clip(tasks.join(", "), MAX_NAMED_BYTES);
    warnings.push(`Withheld, since they run only as tasks, which a pool does not start: ${names}.`);
  }
  const callable = tools.filter((tool) => !requiresTask(tool));
  return { tools: callable, instructions: connection.instructions, warnings };
}

function requiresTask(tool: unknown): tool is { name: string } {
  if (!isObject(tool) || typeof tool.name !== "string") return false;
  return isObject(tool.execution) && tool.execution.taskSupport === "required";
}

async function readPages(
  connection: Connection,
  { maxServiceTools, maxServiceReplyBytes }: Limits,
  context: ListContext,
): Promise<{ tools: unknown[]; repeats: boolean }> {
  const pages: unknown[][] = [];
  const seen = new Set<string>();
  const maxBytes = REPLIES_PER_CATALOG * maxServiceReplyBytes;
  let count = 0;
  let emptyPages = 0;
  let bytes = 0;
  let cursor: ToolsPage["nextCursor"];
  do {
    const page = await readPage(connection, cursor, context);
    const json = JSON.stringify(page.tools);
    // A cursor may stay the same while the pages move on, so it is the pages that are compared.
    const mark = hash("sha256", page.tools.length > 0 ? json : `empty ${page.nextCursor}`);
    if (seen.has(mark)) return { tools: pages.flat(), repeats: cursor !== "" };
    seen.add(mark);
    count += page.tools.length;
    if (count > maxServiceTools) {
      throw new SourceFailure(
        "too_large",
        `it lists over ${maxServiceTools} tools; raise limits.maxServiceTools`,
      );
    }
    bytes += Buffer.byteLength(json);
    if (bytes > maxBytes) {
      throw new SourceFailure(
        "too_large",
        `its listing is over ${maxBytes} bytes; raise limits.maxServiceReplyBytes`,
      );
    }
    if (page.tools.length === 0 && ++emptyPages > MAX_EMPTY_PAGES) {
      throw new SourceFailure("invalid_reply", "its listing never ends");
    }
    pages.push(page.tools);
    cursor = page.nextCursor;
  } while (cursor !== undefined);
  return { tools: pages.flat(), repeats: false };
}

/** `""` is a cursor, but many services mean "no more" by it. Asked, they start over or refuse. */
async function readPage(
  connection: Connection,
  cursor: ToolsPage["nextCursor"],
  context: ListContext,
): Promise<ToolsPage> {
  try {
    return await connection.listTools(cursor, context);
  } catch (error) {
    const { kind, message } = error as SourceFailure;
    const isRefusal = kind === "rejected" || kind === "error_reply" || /^HTTP 500\b/.test(message);
    const mayRefuse = cursor === "" || (cursor === undefined && connection.declaresNothing);
    if (mayRefuse && isRefusal) return { tools: [] };
    throw error;
  }
}
