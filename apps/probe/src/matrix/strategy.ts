import { z } from "zod";
import type { Surface } from "../report/schema.ts";
import type { Steps, ToolCall } from "../rig/model.ts";

const eveHits = z.object({ results: z.array(z.object({ tool: z.string() })) });
const poolHits = z.object({ tools: z.array(z.object({ name: z.string() })) });
const page = z.object({ text: z.string(), nextOffset: z.number().optional() });
const firstPage = page.extend({ truncated: z.literal(true), resultId: z.string() });

/**
 * The fewest steps in which a careful model uses a surface, over one session. It calls no tool
 * whose signature it has not been shown, and does not search again for one that it has.
 */
export class Strategy {
  readonly canRunCode: boolean;
  readonly #isMeta: boolean;
  readonly #shownByEve: string[] = [];

  constructor(surface: Surface) {
    this.#isMeta = surface.startsWith("meta");
    this.canRunCode = surface.endsWith("+code");
  }

  /** Calls a service's tool with each input, all in one step. */
  *call(tool: string, inputs: object[]): Steps<unknown[]> {
    const name = yield* this.#find(tool);
    if (!this.#isMeta) return yield* step(inputs.map((input) => throughEve(name, input)));
    const caller = yield* this.#findOwn("call_tool");
    return yield* step(inputs.map((input) => throughEve(caller, { name, arguments: input })));
  }

  /** A result's whole text, from as many pages as it has. */
  *readWhole(output: unknown): Steps<string> {
    const { data: first } = firstPage.safeParse(output);
    if (!first) return typeof output === "string" ? output : JSON.stringify(output);
    let { text, nextOffset: offset } = first;
    while (offset !== undefined) {
      const next = page.parse(yield* this.#callOwn("read_result", { id: first.resultId, offset }));
      if ((next.nextOffset ?? Infinity) <= offset) throw new Error("A page did not advance.");
      text += next.text;
      offset = next.nextOffset;
    }
    return text;
  }

  /** Runs the program that `write` makes of a tool's published name. */
  *runProgram(tool: string, write: (name: string) => string): Steps<unknown> {
    const name = (yield* this.#find(tool)).replace(/^pool__/, "");
    const output = yield* this.#callOwn("execute_code", { code: write(name) });
    return z.object({ result: z.unknown() }).parse(output).result;
  }

  *#find(tool: string): Steps<string> {
    if (!this.#isMeta) {
      return yield* this.#findInEve(tool, [{ query: inWords(tool) }, { query: tool }]);
    }
    const { tools } = poolHits.parse(
      yield* this.#callOwn("search_tools", { query: inWords(tool) }),
    );
    return (
      named(
        tool,
        tools.map(({ name }) => name),
      ) ?? notFound(tool)
    );
  }

  /** The best case: by exact name, or in one search that shows all of a meta pool's tools. */
  #findOwn(tool: string): Steps<string> {
    const search = this.#isMeta ? { query: "pool__" } : { query: `pool__${tool}`, limit: 1 };
    return this.#findInEve(tool, [search]);
  }

  *#findInEve(tool: string, searches: object[]): Steps<string> {
    for (const input of searches) {
      if (named(tool, this.#shownByEve)) break;
      const [output] = yield* step([{ name: "eve__search", input }]);
      this.#shownByEve.push(...eveHits.parse(output).results.map((hit) => hit.tool));
    }
    return named(tool, this.#shownByEve) ?? notFound(tool);
  }

  *#callOwn(tool: string, input: object): Steps<unknown> {
    const [output] = yield* step([throughEve(yield* this.#findOwn(tool), input)]);
    return output;
  }
}

function* step(calls: ToolCall[]): Steps<unknown[]> {
  const outputs = yield calls;
  const failure = outputs.find((output) => output instanceof Error);
  if (failure) throw failure;
  return outputs;
}

function throughEve(name: string, input: object): ToolCall {
  return { name: "eve__tool", input: { name, input } };
}

function inWords(tool: string): string {
  return tool.replaceAll("_", " ");
}

function named(tool: string, names: readonly string[]): string | undefined {
  return names.find((name) => name.endsWith(`__${tool}`));
}

function notFound(tool: string): never {
  throw new Error(`No search found ${tool}.`);
}
