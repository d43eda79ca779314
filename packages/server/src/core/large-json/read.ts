import type { CallToolResult } from "@modelcontextprotocol/server";
import { inTurns } from "../heavy-work.ts";
import { build } from "./build.ts";
import { compact } from "./compact.ts";
import { type Container, divideJson } from "./divide.ts";
import { JsonText } from "./json-text.ts";

// As many as an outline looks at.
const SKETCHED_MEMBERS = 2000;

/** `parseExact` that lets other calls go on. It also rejects JSON that nests past every limit. */
export function parseInParts(json: string): Promise<unknown> {
  return inTurns(json.length, valueOf(json, Number.POSITIVE_INFINITY));
}

/** `parseInParts`, keeping only a sample of each long list or map. */
export function sketchInParts(json: string): Promise<unknown> {
  return inTurns(json.length, valueOf(json, SKETCHED_MEMBERS));
}

function* valueOf(json: string, most: number): Generator<void, unknown> {
  const { root } = yield* divideJson(json);
  return ((yield* build(json, root, most)) as unknown[])[0];
}

/** `undefined` unless the text is a large list or object, and valid. */
export function keepAsText(json: string): Promise<JsonText | undefined> {
  function* read(): Generator<void, JsonText | undefined> {
    const { root, hasSpacing } = yield* divideJson(json);
    const whole = root.parts[0]?.large;
    return whole && (yield* containerAsText(json, whole, hasSpacing));
  }
  return inTurns(json.length, read()).catch(() => undefined);
}

export function* containerAsText(
  json: string,
  container: Container,
  hasSpacing: boolean,
): Generator<void, JsonText> {
  const { start, end, depth } = container;
  const sketch = yield* build(json, container, SKETCHED_MEMBERS);
  return new JsonText(yield* compact(json.slice(start, end + 1), hasSpacing), depth, sketch);
}

/** The result for code that needs its data as objects. */
export async function withParsedData(result: CallToolResult): Promise<CallToolResult> {
  const data = result.structuredContent;
  return data instanceof JsonText
    ? { ...result, structuredContent: await parseInParts(data.text) }
    : result;
}
