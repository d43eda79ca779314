import { json } from "node:stream/consumers";
import { type Listening, listen } from "@fixtures/services";

export interface ToolCall {
  readonly name: string;
  readonly input: object;
}

/** Yields the calls of one model step, and is given their real outputs, or an Error for each failure. */
export type Steps<T> = Generator<ToolCall[], T, unknown[]>;

export interface PromptPart {
  readonly type: string;
  readonly text?: string;
  readonly toolCallId?: string;
  readonly toolName?: string;
  readonly input?: { readonly name?: string };
  readonly output?: { readonly type: string; readonly value?: unknown };
}

/** One model call, as eve passes it to a provider. */
export interface ModelInput {
  readonly prompt: { readonly role: string; readonly content: string | PromptPart[] }[];
  readonly tools: { readonly name: string }[];
}

interface Turn {
  readonly steps: Steps<string>;
  readonly inputs: ModelInput[];
  awaited: string[];
}

export interface Model extends Listening {
  /** Plays `steps` when a user says `message`. The array fills with that turn's model calls. */
  expect(message: string, steps: Steps<string>): ModelInput[];
}

export function partsOf({ prompt }: ModelInput): PromptPart[] {
  return prompt.flatMap(({ content }) =>
    typeof content === "string" ? [{ type: "text", text: content }] : content,
  );
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A model call as the text that a provider would tokenize, less its own framing. */
export function textOf(input: ModelInput): string {
  const parts = partsOf(input).map(({ text, input, output }) => text ?? input ?? output?.value);
  return [input.tools, ...parts].map(asText).join("\n");
}

/** The deterministic model. It knows what to call, and learns every answer from tool results. */
export async function startModel(): Promise<Model> {
  const turns = new Map<string, Turn>();
  let calls = 0;

  function respond(input: ModelInput): object[] {
    const parts = partsOf(input);
    const turn = turns.get(parts.findLast(({ text = "" }) => turns.has(text))?.text ?? "");
    if (!turn) throw new Error("The prompt holds no known task.");
    turn.inputs.push(input);
    const outputs = turn.awaited.map((id) => {
      const { output } = parts.find((part) => part.output && part.toolCallId === id) ?? {};
      const succeeded = output?.type === "json" || output?.type === "text";
      return succeeded ? output.value : new Error(`A call failed: ${JSON.stringify(output)}`);
    });
    const step = turn.steps.next(outputs);
    if (step.done) return [{ type: "text", text: step.value }];
    const content = step.value.map(({ name, input }) => ({
      type: "tool-call",
      // Of one length, so that bytes and tokens do not depend on what ran before.
      toolCallId: `call_${String(calls++).padStart(6, "0")}`,
      toolName: name,
      input: JSON.stringify(input),
    }));
    turn.awaited = content.map(({ toolCallId }) => toolCallId);
    return content;
  }

  const server = await listen(async (request, response) => {
    const content = await json(request)
      .then((input) => respond(input as ModelInput))
      // As the answer, where it fails the task's check and explains why.
      .catch((error: unknown) => [{ type: "text", text: String(error) }]);
    response.end(JSON.stringify(content));
  });
  return Object.assign(server, {
    expect(message: string, steps: Steps<string>) {
      const inputs: ModelInput[] = [];
      turns.set(message, { steps, inputs, awaited: [] });
      return inputs;
    },
  });
}
