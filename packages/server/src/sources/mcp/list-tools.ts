import { isDeepStrictEqual } from "node:util";
import type { Tool } from "@modelcontextprotocol/client";
import { globMatcher } from "../../core/glob.ts";
import { isObject } from "../../core/json.ts";
import { clip } from "../../core/text.ts";
import type { Limits } from "../../host/config/schema.ts";
import type { ServiceConfig } from "../../host/config/service-schema.ts";
import { ServiceFailure } from "../failure.ts";
import type { Connection, Deadline, ToolsPage } from "./connection.ts";
import { repairTool } from "./repair-tool.ts";

export interface ServiceTool {
  /** As the service listed it, but with a `readOnlyHint` that agrees with `readOnly`. */
  readonly definition: Tool;
  readonly readOnly: boolean;
}

export interface ServiceCatalog {
  readonly instructions: string | undefined;
  /** By their names at the service. */
  readonly tools: ReadonlyMap<string, ServiceTool>;
  /** What a lock keeps out of `tools` and `instructions`. */
  readonly withheld?: readonly ServiceTool[];
  readonly withholdsInstructions?: boolean;
  /** The tools that were not valid as listed. */
  readonly flawed: Record<"repaired" | "dropped", string[]>;
}

const MAX_EMPTY_PAGES = 1000;
// All of a catalog's pages are held at once, so together they may fill only so many replies.
const REPLIES_PER_CATALOG = 4;

/** Reads every page of a service's tools, and sorts them into reads and writes. */
export async function listTools(
  connection: Connection,
  config: ServiceConfig,
  limits: Limits,
  deadline: Deadline,
): Promise<Omit<ServiceCatalog, "instructions">> {
  const classify = classifier(config);
  const tools = new Map<string, ServiceTool>();
  const flawed: ServiceCatalog["flawed"] = { repaired: [], dropped: [] };

  for (const listed of await readPages(connection, limits, deadline)) {
    const repaired = repairTool(listed, limits.maxJsonDepth);
    if (!repaired) {
      const name = isObject(listed) && typeof listed.name === "string" ? listed.name : "(unnamed)";
      flawed.dropped.push(clip(name, 100));
      continue;
    }
    if (!isDeepStrictEqual(repaired, listed)) flawed.repaired.push(repaired.name);
    // Of two tools with one name either might run, so a write outranks a read.
    if (tools.get(repaired.name)?.readOnly !== false) tools.set(repaired.name, classify(repaired));
  }
  return { tools, flawed };
}

async function readPages(
  connection: Connection,
  { maxServiceTools, maxServiceReplyBytes }: Limits,
  deadline: Deadline,
): Promise<unknown[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<unknown>();
  let count = 0;
  let emptyPages = 0;
  let bytes = 0;
  let cursor: ToolsPage["nextCursor"];
  const maxBytes = REPLIES_PER_CATALOG * maxServiceReplyBytes;
  do {
    if (cursors.has(cursor) || emptyPages > MAX_EMPTY_PAGES) {
      throw new ServiceFailure("invalid_reply", "its listing never ends");
    }
    cursors.add(cursor);
    const page = await connection.listTools(cursor, deadline);
    count += page.tools.length;
    if (count > maxServiceTools) {
      throw new ServiceFailure(
        "too_large",
        `it lists over ${maxServiceTools} tools; raise limits.maxServiceTools`,
      );
    }
    bytes += Buffer.byteLength(JSON.stringify(page));
    if (bytes > maxBytes) {
      throw new ServiceFailure(
        "too_large",
        `its listing is over ${maxBytes} bytes; raise limits.maxServiceReplyBytes`,
      );
    }
    if (page.tools.length === 0) emptyPages += 1;
    pages.push(page.tools);
    cursor = page.nextCursor || undefined;
  } while (cursor !== undefined);
  return pages.flat();
}

function classifier({ reads, writes }: ServiceConfig): (tool: Tool) => ServiceTool {
  const isNamedRead = globMatcher(reads);
  const isNamedWrite = globMatcher(writes);
  // The pool runs no tasks, so it must not pass on a service's offer of them.
  return ({ execution: _execution, ...tool }) => {
    const claimsRead = tool.annotations?.readOnlyHint === true;
    const readOnly = (claimsRead || isNamedRead(tool.name)) && !isNamedWrite(tool.name);
    if (readOnly === claimsRead) return { definition: tool, readOnly };
    const annotations = { ...tool.annotations, readOnlyHint: readOnly };
    return { definition: { ...tool, annotations }, readOnly };
  };
}
