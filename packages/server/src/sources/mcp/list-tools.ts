import type { Limits } from "../../core/limits.ts";
import { SourceFailure } from "../failure.ts";
import type { ListContext, Listing } from "../source.ts";
import type { Connection, ToolsPage } from "./connection.ts";

const MAX_EMPTY_PAGES = 1000;
// All of a catalog's pages are held at once, so together they may fill only so many replies.
const REPLIES_PER_CATALOG = 4;

/** Reads every page of a service's tools. */
export async function listTools(
  connection: Connection,
  { maxServiceTools, maxServiceReplyBytes }: Limits,
  context: ListContext,
): Promise<Listing> {
  const pages: unknown[][] = [];
  const cursors = new Set<unknown>();
  let count = 0;
  let emptyPages = 0;
  let bytes = 0;
  let cursor: ToolsPage["nextCursor"];
  const maxBytes = REPLIES_PER_CATALOG * maxServiceReplyBytes;
  do {
    if (cursors.has(cursor) || emptyPages > MAX_EMPTY_PAGES) {
      throw new SourceFailure("invalid_reply", "its listing never ends");
    }
    cursors.add(cursor);
    const page = await connection.listTools(cursor, context);
    count += page.tools.length;
    if (count > maxServiceTools) {
      throw new SourceFailure(
        "too_large",
        `it lists over ${maxServiceTools} tools; raise limits.maxServiceTools`,
      );
    }
    bytes += Buffer.byteLength(JSON.stringify(page));
    if (bytes > maxBytes) {
      throw new SourceFailure(
        "too_large",
        `its listing is over ${maxBytes} bytes; raise limits.maxServiceReplyBytes`,
      );
    }
    if (page.tools.length === 0) emptyPages += 1;
    pages.push(page.tools);
    cursor = page.nextCursor || undefined;
  } while (cursor !== undefined);
  return { tools: pages.flat(), instructions: connection.instructions };
}
