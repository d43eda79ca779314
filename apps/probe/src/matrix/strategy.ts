import { z } from "zod";
import { EVE_HITS, type Surface } from "../report/schema.ts";
import { asText, type ModelInput, partsOf, type Steps, type ToolCall } from "../rig/model.ts";
import { type Extract, everyRow, fieldNames, type Question } from "./extracts.ts";
import { contentOf, nextOffsetIn, readOff, resultIdIn, savedFileIn, shows } from "./reading.ts";

const eveHits = z.object({ results: z.array(z.object({ tool: z.string() })) });
const poolHits = z.object({ tools: z.array(z.object({ name: z.string() })) });

// Enough to show the name of a list, and the start of one record.
const PEEK_LENGTH = 150;
// The default `limit` of `search_tools`.
const POOL_HITS = 8;

/**
 * The fewest steps in which a careful model uses a surface, over one session. It calls no tool
 * whose signature it has not been shown, and does not search again for one that it has.
 */
export class Strategy {
  /** The results that the model has read, other than searches. A caller may empty it. */
  readonly results: string[] = [];
  readonly #surface: Surface;
  readonly #sees: () => ModelInput;
  readonly #hits: number;
  readonly #isMeta: boolean;

  /**
   * `hits` is how many signatures it asks a search for. `sees` gives the input of the model call
   * that is being answered.
   */
  constructor(surface: Surface, hits: number, sees: () => ModelInput) {
    this.#surface = surface;
    this.#hits = hits;
    this.#sees = sees;
    this.#isMeta = surface === "tools" || surface.startsWith("meta");
  }

  /** Searches in one step for each tool that has no signature yet: by its words, then by its name. */
  *find(tools: readonly string[]): Steps<string[]> {
    const shown = (tool: string) =>
      named(tool, this.#isMeta ? this.#shownByPool() : this.#shownByEve());
    for (const gap of [" ", "_"]) {
      const missing = [...new Set(tools)].filter((tool) => !shown(tool));
      if (missing.length === 0) break;
      const search = this.#isMeta ? yield* this.#findOwn("search_tools") : "eve__search";
      const inputs = missing.map((tool) => ({
        query: tool.replaceAll("_", gap),
        ...this.#limit(),
      }));
      yield* step(inputs.map((input) => this.#callOf(search, input)));
    }
    return tools.map((tool) => shown(tool) ?? notFound(tool));
  }

  /** Calls a service's tool with each input, all in one step. */
  *call(tool: string, inputs: object[]): Steps<string[]> {
    const [name = ""] = yield* this.find([tool]);
    if (!this.#isMeta) return yield* this.#read(name, inputs);
    const wrapped = inputs.map((input) => ({ name, arguments: input }));
    return yield* this.#read(yield* this.#findOwn("call_tool"), wrapped);
  }

  /**
   * Answers from a large result. No signature gives its shape, so the model has to see a name
   * before it can use it in an expression or a program.
   */
  *answer(tool: string, input: object, question: Question): Steps<string> {
    const first = yield* this.#firstLook(tool, input);
    if (this.#isWhole(first)) {
      readOff(first, question.evidence);
      return question.answer.join(", ");
    }
    const { key, field, pool } = question;
    const id = resultIdIn(first);
    const run = (extract: Extract) =>
      id === undefined
        ? this.#compute(tool, input, first, extract)
        : this.#callOwn("read_result", { id, ...extract.pool });
    if (key && !(id && "find" in pool)) readOff(first, [key]);
    if (field && !shows(first, field)) readOff(yield* run(fieldNames(key)), [field]);
    return readOff(yield* run(question), question.answer);
  }

  /** All of the list under `key`, from as many pages as it has. */
  *readWhole(tool: string, input: object, key: string): Steps<string> {
    const first = yield* this.#firstLook(tool, input);
    if (this.#isWhole(first)) return first;
    const id = resultIdIn(first);
    if (id === undefined) {
      readOff(first, [key]);
      return yield* this.#compute(tool, input, first, everyRow(key));
    }
    let [text, offset] = ["", nextOffsetIn(first)];
    if (offset !== 0) text = first;
    while (offset !== undefined) {
      const page = yield* this.#callOwn("read_result", { id, offset });
      const next = nextOffsetIn(page);
      if ((next ?? Infinity) <= offset) throw new Error("A page did not advance.");
      [text, offset] = [text + contentOf(page), next];
    }
    return text;
  }

  /** The whole result, an outline from a pool, eve's note, or a program's first characters. */
  *#firstLook(tool: string, input: object): Steps<string> {
    if (this.#peeks()) {
      const peek = `JSON.stringify(result).slice(0, ${PEEK_LENGTH})`;
      return yield* this.#runProgram(tool, input, peek);
    }
    const [text = ""] = yield* this.call(tool, [input]);
    // eve would otherwise pass for offloading, at the cost of reading everything.
    if (!this.#surface.includes("offload") || savedFileIn(text)) return text;
    throw new Error(`eve did not save a large result: ${text.slice(0, PEEK_LENGTH)}`);
  }

  #peeks(): boolean {
    return this.#surface.endsWith("+code") && !this.#surface.includes("offload");
  }

  #isWhole(firstLook: string): boolean {
    return !this.#peeks() && !savedFileIn(firstLook) && !resultIdIn(firstLook);
  }

  /** With a program, which calls the tool again, or else with `jq` on the file that `note` names. */
  *#compute(
    tool: string,
    input: object,
    note: string,
    { js, jq }: Pick<Extract, "js" | "jq">,
  ): Steps<string> {
    if (this.#surface.endsWith("+code")) return yield* this.#runProgram(tool, input, js);
    return yield* this.#callOwn("bash", { command: `jq ${jq} ${savedFileIn(note)}` });
  }

  /** In eve's code mode or the pool's. `expression` uses `result` once. */
  *#runProgram(tool: string, input: object, expression: string): Steps<string> {
    const [name = ""] = yield* this.find([tool]);
    const call = `await tools["${name.replace(/^pool__/, "")}"](${JSON.stringify(input)})`;
    const program = `return ${expression.replace(/(?<=\()result(?=\))/, call).replace(/\bresult\b/, `(${call})`)};`;
    return yield* this.#surface.startsWith("direct")
      ? this.#callOwn("workflow", { js: program })
      : this.#callOwn("execute_code", { code: program });
  }

  /** Through eve, every hit is a whole signature. `tools` is measured with its defaults. */
  #limit(): { limit?: number } {
    const byDefault = this.#isMeta ? POOL_HITS : EVE_HITS;
    return this.#surface !== "tools" && this.#hits < byDefault ? { limit: this.#hits } : {};
  }

  /** The best case: listed, by exact name, or in one search that shows all of a meta pool's tools. */
  *#findOwn(tool: string): Steps<string> {
    const shown = () => named(tool, [...this.#listed(), ...this.#shownByEve()]);
    const input = this.#isMeta ? { query: "pool__" } : { query: `pool__${tool}`, limit: 1 };
    if (!shown()) yield* step([{ name: "eve__search", input }]);
    return shown() ?? notFound(tool);
  }

  *#callOwn(tool: string, input: object): Steps<string> {
    const [text = ""] = yield* this.#read(yield* this.#findOwn(tool), [input]);
    return text;
  }

  *#read(name: string, inputs: object[]): Steps<string[]> {
    const texts = yield* step(inputs.map((input) => this.#callOf(name, input)));
    this.results.push(...texts);
    return texts;
  }

  #callOf(name: string, input: object): ToolCall {
    const isListed = name === "eve__search" || this.#listed().includes(name);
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

function* step(calls: ToolCall[]): Steps<string[]> {
  const outputs = yield calls;
  const failure = outputs.find((output) => output instanceof Error);
  if (failure) throw failure;
  return outputs.map(asText);
}

function named(tool: string, names: readonly string[]): string | undefined {
  return names.find((name) => name === tool || name.endsWith(`__${tool}`));
}

function notFound(tool: string): never {
  throw new Error(`No search found ${tool}.`);
}
