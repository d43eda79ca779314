import { dataForEve, isObject, type JsonObject } from "@internal/helpers";
import {
  type CalledTool,
  defaultModelOutput,
  type ModelOutput,
  modelTextOf,
  outputOf,
  poolErrorIn,
} from "@internal/mcp";
import { EXIT } from "../command-error.ts";
import { escaped, type OutputOptions, plain, toJson } from "../output.ts";
import { howToReadOn, nextStep } from "./advice.ts";

export interface ShowOptions extends OutputOptions {
  readonly raw?: boolean;
  readonly whole?: boolean;
}

type Reading = ModelOutput | { type: "error-text"; value: string };

/** The pool's codes for a mistake on the command line. */
const MISTAKES: readonly unknown[] = ["unknown_tool", "invalid_arguments", "not_a_read"];

/** Prints on stdout what the model would read, and on stderr what its reader can do next. */
export function show(
  result: JsonObject,
  tool: CalledTool & { readonly wasRefused?: boolean },
  isPool: boolean,
  { json, raw, whole }: ShowOptions,
): void {
  const output = readingOf(result, tool, isPool);
  const text = asText(output);
  const ok = output.type !== "error-text";
  const { code } = isPool ? poolErrorIn(result) : {};
  if (raw) console.log(toJson(result));
  else console.log(json ? toJson({ ok, code, text, output }) : escaped(text));

  // With the whole result, the pool's notes are not part of the text.
  const notes = whole && isObject(result._meta) ? result._meta["toolpool/notes"] : undefined;
  const advice = isPool
    ? [notes, nextStep(code, text, tool.wasRefused), howToReadOn(text)].flat()
    : [];
  for (const line of advice) if (typeof line === "string") console.error(plain(line));
  if (!ok) process.exitCode = MISTAKES.includes(code) ? EXIT.input : EXIT.incomplete;
}

/** The steps that `poolTools` takes. eve gives the model the message of an error. */
function readingOf(result: JsonObject, tool: CalledTool, isPool: boolean): Reading {
  try {
    const output = dataForEve(outputOf(result, tool));
    return defaultModelOutput(modelTextOf(result, tool, isPool) ?? output);
  } catch (error) {
    return { type: "error-text", value: (error as Error).message };
  }
}

function asText({ type, value }: Reading): string {
  if (type === "json") return JSON.stringify(value);
  if (type !== "content") return value;
  const parts = value.map((part) =>
    part.type === "text"
      ? part.text
      : `[${part.mediaType}, ${Buffer.byteLength(part.data.data, "base64")} bytes]`,
  );
  return parts.join("\n");
}
