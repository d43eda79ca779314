import { hash, randomUUID } from "node:crypto";
import { type JsonObject, quoteLongNumbers } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { type CallContext, ownerId } from "../../core/call-context.ts";
import type { Limits } from "../../core/limits.ts";
import { ToolError } from "../../core/outcome.ts";
import type { AiToolParts, PoolFunction } from "../../core/pool-function.ts";
import { clip } from "../../core/text.ts";
import type { Credential } from "../credentials/credential.ts";
import { SourceFailure } from "../failure.ts";
import { RunningCalls } from "../running-calls.ts";
import type { FunctionsConfig } from "../service-config.ts";
import type { Listing, Source } from "../source.ts";
import { type InputSchema, readInputSchema } from "./input-schema.ts";
import { finalValue, resultOfModelOutput, resultOfValue } from "./output.ts";

interface Entry {
  readonly definition: PoolFunction & AiToolParts;
  readonly schema: InputSchema;
}

const MAX_PROBLEM_BYTES = 1500;
const NO_JSON_SCHEMA =
  "has a schema that gives no JSON Schema, so the model is not told its arguments. Wrap it in its library's converter to Standard JSON Schema.";

/** Functions from the config, run in this process. */
export class FunctionSource implements Source {
  readonly #credential: Credential;
  readonly isCurrent = true;
  readonly keepsSession = false;
  readonly #functions: FunctionsConfig["functions"];
  readonly #maxBytes: number;
  readonly #entries = new Map<string, Entry>();
  readonly #calls = new RunningCalls();

  constructor({ functions }: FunctionsConfig, credential: Credential, limits: Limits) {
    this.#credential = credential;
    this.#functions = functions;
    this.#maxBytes = limits.maxServiceReplyBytes;
  }

  async list(): Promise<Listing> {
    const tools: unknown[] = [];
    const warnings: string[] = [];
    for (const [name, definition] of Object.entries(this.#functions)) {
      try {
        const entry = { definition, schema: await readInputSchema(definition.inputSchema) };
        tools.push(toolOf(name, entry));
        if (entry.schema.json === undefined) warnings.push(`${name} ${NO_JSON_SCHEMA}`);
        this.#entries.set(name, entry);
      } catch (error) {
        warnings.push(`${name} is left out, since it cannot be described: ${messageOf(error)}`);
      }
    }
    return { tools, instructions: undefined, warnings };
  }

  call({ name }: Tool, args: JsonObject, context: CallContext): Promise<CallToolResult> {
    const entry = this.#entries.get(name);
    if (!entry) return Promise.reject(new SourceFailure("rejected", "it has no such function"));
    return this.#calls.run(context, async (signal) => {
      const input = await inputFor(entry, args, this.#credential);
      signal.throwIfAborted();
      return this.#run(entry, input, context, signal).catch((error: unknown) => {
        if (error instanceof SourceFailure) throw error;
        throw new SourceFailure("error_reply", messageOf(error));
      });
    });
  }

  async close(): Promise<void> {
    this.#calls.stop();
  }

  async #run(
    { definition }: Entry,
    input: unknown,
    requester: CallContext,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const toolCallId = randomUUID();
    const forAiSdk = { abortSignal: signal, toolCallId, messages: [], context: undefined as never };
    const { person, agent } = requester;
    const owner = hash("sha256", ownerId(requester), "base64url");
    const context = { person: person && { ...person }, agent, owner, signal, ...forAiSdk };
    const output = await finalValue(await definition.execute(input, context), signal);
    if (!definition.toModelOutput) return resultOfValue(output, this.#maxBytes);
    const shown = await definition.toModelOutput({ toolCallId, input, output });
    return resultOfModelOutput(shown, this.#maxBytes);
  }
}

function toolOf(name: string, { definition, schema }: Entry): unknown {
  const { title, description, readOnly = false, annotations } = definition;
  const tool = {
    name,
    title,
    description: typeof description === "function" ? description({} as never) : description,
    inputSchema: { type: "object", ...(schema.json as object | undefined) },
    annotations: { ...annotations, readOnlyHint: readOnly },
  };
  // As any other service's listing would arrive.
  return JSON.parse(JSON.stringify(tool));
}

async function inputFor(
  { schema }: Entry,
  args: JsonObject,
  credential: Credential,
): Promise<unknown> {
  // A copy, since the function may change it. A long number arrives as text, and a file as base64.
  const plain: JsonObject = JSON.parse(JSON.stringify(quoteLongNumbers(args, "code")));
  const checked = await schema.check(plain).catch((error) => ({ problems: [messageOf(error)] }));
  if ("value" in checked) return checked.value;
  const problems = clip(credential.redact(checked.problems.join("; ")), MAX_PROBLEM_BYTES);
  throw new ToolError("invalid_arguments", `${problems}. Nothing ran. Correct the arguments.`);
}

function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "string" ? error : "it threw something that is not an Error";
}
