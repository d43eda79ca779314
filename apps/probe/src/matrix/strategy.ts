import { z } from "zod";
import { EVE_HITS, type Surface } from "../report/schema.ts";
import { type ModelInput, partsOf, type Steps, type ToolCall } from "../rig/model.ts";

const eveHits = z.object({ results: z.array(z.object({ tool: z.string() })) });
const poolHits = z.object({ tools: z.array(z.object({ name: z.string() })) });
const page = z.object({ text: z.string(), nextOffset: z.number().optional() });
const firstPage = page.extend({ truncated: z.literal(true), resultId: z.string() });
const withResult = z.object({ result: z.unknown() });

// The default `limit` of `search_tools`.
const POOL_HITS = 8;

/**
 * The fewest steps in which a careful model uses a surface, over one session. It calls no tool
 * whose signature it has not been shown, and does not search again for one that it has.
 */
export class Strategy {
  readonly surface: Surface;
  readonly #sees: () => ModelInput;
  readonly #hits: number;
  readonly #isMeta: boolean;

  /**
   * `hits` is how many signatures it asks a search for. `sees` gives the input of the model call
   * that is being answered.
   */
  constructor(surface: Surface, hits: number, sees: () => ModelInput) {
    this.surface = surface;
    this.#hits = hits;
    this.#sees = sees;
    this.#isMeta = surface === "tools" || surface.startsWith("meta");
  }

  /** Calls a service's tool with each input, all in one step. */
  *call(tool: string, inputs: object[]): Steps<unknown[]> {
    const name = yield* this.#find(tool);
    if (!this.#isMeta) return yield* step(inputs.map((input) => this.#callOf(name, input)));
    const caller = yield* this.#findOwn("call_tool");
    return yield* step(inputs.map((input) => this.#callOf(caller, { name, arguments: input })));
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

  /** Applies a JMESPath expression to the result that `outline` stands for. */
  *select(outline: unknown, select: string): Steps<unknown> {
    const id = firstPage.parse(outline).resultId;
    return withResult.parse(yield* this.#callOwn("read_result", { id, select })).result;
  }

  /** Runs the program that `write` makes of a tool's name, in eve's code mode or the pool's. */
  *runProgram(tool: string, write: (name: string) => string): Steps<unknown> {
    const program = write((yield* this.#find(tool)).replace(/^pool__/, ""));
    const output = yield* this.surface === "direct+code"
      ? this.#callOwn("workflow", { js: program })
      : this.#callOwn("execute_code", { code: program });
    return withResult.parse(output).result;
  }

  /** By what it wants to do and, if that shows no signature, by the tool's name. */
  *#find(tool: string): Steps<string> {
    const shown = () => named(tool, this.#isMeta ? this.#shownByPool() : this.#shownByEve());
    for (const query of [tool.replaceAll("_", " "), tool]) {
      if (shown()) break;
      const input = { query, ...this.#limit() };
      if (this.#isMeta) yield* this.#callOwn("search_tools", input);
      else yield* step([{ name: "eve__search", input }]);
    }
    return shown() ?? notFound(tool);
  }

  /** Through eve, every hit is a whole signature. `tools` is measured with its defaults. */
  #limit(): { limit?: number } {
    const byDefault = this.#isMeta ? POOL_HITS : EVE_HITS;
    return this.surface !== "tools" && this.#hits < byDefault ? { limit: this.#hits } : {};
  }

  /** The best case: listed, by exact name, or in one search that shows all of a meta pool's tools. */
  *#findOwn(tool: string): Steps<string> {
    const shown = () => named(tool, [...this.#listed(), ...this.#shownByEve()]);
    const input = this.#isMeta ? { query: "pool__" } : { query: `pool__${tool}`, limit: 1 };
    if (!shown()) yield* step([{ name: "eve__search", input }]);
    return shown() ?? notFound(tool);
  }

  *#callOwn(tool: string, input: object): Steps<unknown> {
    const [output] = yield* step([this.#callOf(yield* this.#findOwn(tool), input)]);
    return output;
  }

  #callOf(name: string, input: object): ToolCall {
    const isListed = this.#listed().includes(name);
    return isListed ? { name, input } : { name: "eve__tool", input: { name, input } };
  }

  #listed(): string[] {
    return this.#sees().tools.map(({ name }) => name);
  }

  #shownByEve(): string[] {
    return partsOf(this.#sees()).flatMap(
      ({ output }) => eveHits.safeParse(output?.value).data?.results.map(({ tool }) => tool) ?? [],
    );
  }

  /** Hits as data all have a signature. In text, as in a suggestion, only some do. */
  #shownByPool(): string[] {
    return partsOf(this.#sees()).flatMap(({ text, output }) => {
      const said = text ?? output?.value;
      if (typeof said === "string") return signedIn(said);
      return poolHits.safeParse(said).data?.tools.map(({ name }) => name) ?? [];
    });
  }
}

/**
 * The tools whose signatures are in a pool's text.
 *
 * @example signedIn("crm__find({ id: string })\ncrm__list: Lists.") // ["crm__find"]
 */
export function signedIn(text: string): string[] {
  return text.match(/^[\w-]+(?=\()/gm) ?? [];
}

function* step(calls: ToolCall[]): Steps<unknown[]> {
  const outputs = yield calls;
  const failure = outputs.find((output) => output instanceof Error);
  if (failure) throw failure;
  return outputs.map(asData);
}

/** A model reads JSON as well in a text as in a value. */
function asData(output: unknown): unknown {
  return typeof output === "string" && output.startsWith("{") ? JSON.parse(output) : output;
}

function named(tool: string, names: readonly string[]): string | undefined {
  return names.find((name) => name === tool || name.endsWith(`__${tool}`));
}

function notFound(tool: string): never {
  throw new Error(`No search found ${tool}.`);
}
