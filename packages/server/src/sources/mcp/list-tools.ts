import { createHash } from "node:crypto";
import { isObject } from "@internal/helpers";
import { inSlices } from "../../core/event-loop.ts";
import { MOST_PARSED_BYTES } from "../../core/json.ts";
import type { Limits } from "../../core/limits.ts";
import { clip } from "../../core/text.ts";
import { leftAfter } from "../../result/json-jobs.ts";
import { labelOf, MAX_TOOL_BYTES, ToolLines } from "../../result/tool-lines.ts";
import { SourceFailure } from "../failure.ts";
import type { ListContext, Listing } from "../source.ts";
import type { Connection, ToolsPage } from "./connection.ts";

const MAX_EMPTY_PAGES = 1000;
// All of a catalog's pages are held at once, so together they may fill only so many replies.
const REPLIES_PER_CATALOG = 4;
// A tool is checked and indexed in one step, while every call waits.
const MAX_TOOL_VALUES = 50_000;
const MAX_NAMED_BYTES = 300;
const REPEATS = "Its listing repeats a page, so it may have tools that it never lists.";

/** Reads every page of a service's tools, and withholds those that a pool cannot call. */
export async function listTools(
  connection: Connection,
  limits: Limits,
  context: ListContext,
): Promise<Listing> {
  const { tools, oversize, repeats } = await readPages(connection, limits, context);
  const warnings = repeats ? [REPEATS] : [];
  if (oversize.length > 0) {
    const names = clip(oversize.join(", "), MAX_NAMED_BYTES);
    warnings.push(
      `Withheld, since each is over ${MAX_TOOL_BYTES} bytes or ${MAX_TOOL_VALUES} values: ${names}.`,
    );
  }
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
): Promise<{ tools: unknown[]; oversize: string[]; repeats: boolean }> {
  const pages: unknown[][] = [];
  const oversize: string[] = [];
  const seen = new Set<string>();
  const maxBytes = REPLIES_PER_CATALOG * maxServiceReplyBytes;
  let count = 0;
  let emptyPages = 0;
  let bytes = 0;
  let parsedBytes = 0;
  let cursor: ToolsPage["nextCursor"];
  do {
    const page = await readPage(connection, cursor, context);
    const large = page.tools instanceof ToolLines ? page.tools.facts : undefined;
    const { length } = large ?? (page.tools as unknown[]);
    if (length > maxServiceTools) throw tooManyTools(maxServiceTools);
    parsedBytes += large?.parsedBytes ?? 0;
    if (parsedBytes > MOST_PARSED_BYTES) {
      throw new SourceFailure("too_large", "its listing would not fit in memory");
    }
    const tools = page.tools instanceof ToolLines ? await page.tools.parse() : page.tools;
    const names = [...(large?.oversize ?? [])];
    // A cursor may stay the same while the pages move on, so it is the pages that are compared.
    const digest = createHash("sha256").update(
      length > 0 ? names.join() : `empty ${page.nextCursor}`,
    );
    const kept: unknown[] = [];
    await inSlices(tools, (tool) => {
      const json = `${JSON.stringify(tool)},`;
      digest.update(json);
      bytes += Buffer.byteLength(json);
      const isOversize = json.length > MAX_TOOL_VALUES && leftAfter(tool, MAX_TOOL_VALUES) < 0;
      if (isOversize) names.push(labelOf(tool));
      else kept.push(tool);
    });
    const mark = digest.digest("base64");
    if (seen.has(mark)) return { tools: pages.flat(), oversize, repeats: cursor !== "" };
    seen.add(mark);
    count += length;
    if (count > maxServiceTools) throw tooManyTools(maxServiceTools);
    oversize.push(...names);
    bytes += (large?.oversize.length ?? 0) * MAX_TOOL_BYTES;
    if (bytes > maxBytes) {
      throw new SourceFailure(
        "too_large",
        `its listing is over ${maxBytes} bytes; raise limits.maxServiceReplyBytes`,
      );
    }
    if (length === 0 && ++emptyPages > MAX_EMPTY_PAGES) {
      throw new SourceFailure("invalid_reply", "its listing never ends");
    }
    pages.push(kept);
    cursor = page.nextCursor;
  } while (cursor !== undefined);
  return { tools: pages.flat(), oversize, repeats: false };
}

function tooManyTools(max: number): SourceFailure {
  return new SourceFailure("too_large", `it lists over ${max} tools; raise limits.maxServiceTools`);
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
