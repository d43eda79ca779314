import { inSlices } from "../core/event-loop.ts";
import { clip } from "../core/text.ts";

/** The most of a listing that the main thread parses in one step, and so the most for one tool. */
export const MAX_TOOL_BYTES: number = 2 * 1024 ** 2;

/** A large page of tools, in a form that moves between threads without a copy. */
export interface PackedTools {
  /** UTF-8, with each tool's JSON on a line. */
  readonly memory: ArrayBuffer;
  readonly length: number;
  /** About the memory that they take once parsed. */
  readonly parsedBytes: number;
  /** The names of the tools that are left out for their size. */
  readonly oversize: readonly string[];
}

/** What a warning calls a listed tool, which may be any value. */
export function labelOf(tool: unknown): string {
  const { name } = Object(tool) as { name?: unknown };
  return typeof name === "string" ? clip(name, 100) : "(unnamed)";
}

export function packTools(tools: readonly unknown[], parsedBytes: number): PackedTools {
  const oversize: string[] = [];
  const lines = tools.map((tool) => {
    const json = JSON.stringify(tool);
    if (Buffer.byteLength(json) <= MAX_TOOL_BYTES) return `${json}\n`;
    oversize.push(labelOf(tool));
    return "";
  });
  const { buffer: memory } = new TextEncoder().encode(lines.join(""));
  return { memory, length: tools.length, parsedBytes, oversize };
}

/** Tools that are not yet parsed. Its field is private, so what walks a reply passes over it. */
export class ToolLines {
  readonly #packed: PackedTools;

  constructor(packed: PackedTools) {
    this.#packed = packed;
  }

  get facts(): Omit<PackedTools, "memory"> {
    return this.#packed;
  }

  async parse(): Promise<unknown[]> {
    const tools: unknown[] = [];
    await inSlices(linesOf(Buffer.from(this.#packed.memory)), (line) => {
      tools.push(JSON.parse(line));
    });
    return tools;
  }
}

function* linesOf(bytes: Buffer): Generator<string> {
  for (let from = 0, to = 0; from < bytes.length; from = to + 1) {
    to = bytes.indexOf("\n", from);
    yield bytes.toString("utf8", from, to);
  }
}
