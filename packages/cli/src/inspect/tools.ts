import { CommandError, EXIT } from "../command-error.ts";
import { nextCommand } from "../next-command.ts";
import { counted, plain, report } from "../output.ts";
import type { Session, Tools } from "./session.ts";
import { chooseConfig, type TargetOptions } from "./target.ts";
import { withSession } from "./with-session.ts";

export interface ToolsOptions extends TargetOptions {
  readonly limit: number;
  readonly all?: boolean;
}

const EVERY_TOOL = { surface: "native", code: false, maxNativeTools: Number.MAX_SAFE_INTEGER };
const MAX_DESCRIPTION_LENGTH = 160;

/** Lists a pool's tools, or searches them for `words`. */
export async function tools(words: string[], options: ToolsOptions): Promise<void> {
  const query = words.join(" ").trim();
  if (options.all && query) throw new CommandError("Give --all or words to search for, not both.");
  if (options.all && chooseConfig(options) === undefined) {
    throw new CommandError("--all needs --config. Search a live pool by words.");
  }
  await withSession(options, options.all ? { poolSettings: EVERY_TOOL } : {}, (session) =>
    show(session, query, options),
  );
}

async function show(session: Session, query: string, options: ToolsOptions): Promise<void> {
  const { searches, unlistedPins: _pins, ...found } = await session.list();
  if (searches) {
    // Only a search tells which services are down.
    const hits = await session.search(query, options.limit);
    Object.assign(found, query ? hits : { unavailable: hits.unavailable });
  } else if (query) {
    found.tools = withWords(found.tools, query).slice(0, options.limit);
  } else if (options.all) {
    found.tools = found.tools.filter(({ name }) => name !== "read_result");
  }

  const lines = [...found.tools.flatMap(describe), counted(found.tools.length, "tool")];
  if (searches && !query) {
    lines.push(
      "The services' tools stand behind these. Add words to search, or --all to list them.",
    );
  }
  if (found.unavailable.length > 0) {
    lines.push(`Not answering: ${found.unavailable.join(", ")}. Run "${nextCommand("doctor")}".`);
    process.exitCode = EXIT.incomplete;
  }
  report(found, lines, options);
}

/** For an endpoint with no search of its own. */
function withWords(listed: Tools["tools"], query: string): Tools["tools"] {
  const words = query.toLowerCase().split(/\s+/);
  return listed.filter(({ name, description }) => {
    const text = `${name} ${description}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function describe({ name, description, signature, readOnly }: Tools["tools"][number]): string[] {
  const about = plain(description).replace(/\s+/g, " ").trim();
  const cut = about.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed();
  const details = [cut === about ? about : `${cut}…`, signature].filter(Boolean);
  return [`${readOnly ? "read " : "write"}  ${name}`, ...details.map((line) => `       ${line}`)];
}
