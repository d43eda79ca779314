import { type KnownSecrets, redactJson } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { nestsDeeperThan } from "../core/json.ts";
import { JsonText, jsonOfData } from "./json-text.ts";

export function isTooDeep(answer: CallToolResult, maxDepth: number): boolean {
  const isDeep = (data: unknown) => data instanceof JsonText && data.facts.depth >= maxDepth;
  const members = [answer.structuredContent, ...Object.values(answer._meta ?? {})];
  return members.some(isDeep) || nestsDeeperThan(answer, maxDepth);
}

/** An answer without these secrets, in its blocks, its data and its files. */
export async function redact(
  answer: CallToolResult,
  secrets: KnownSecrets,
): Promise<CallToolResult> {
  if (secrets.isEmpty) return answer;
  const { structuredContent: data, content } = answer;
  const isHeld = data instanceof JsonText;
  // Most answers give their data again as text, and to compare is quicker than to search.
  const copyAt = isHeld ? content.findIndex((one) => one.type === "text" && data.is(one.text)) : -1;
  const withCopy = (blocks: typeof content, text: () => string) =>
    blocks.map((one, at) => (at === copyAt ? { ...one, text: text() } : one));
  const safe = redactJson({ ...answer, content: withCopy(content, () => "") }, secrets);
  if (isHeld) safe.structuredContent = await data.without(secrets);
  for (const [key, member] of Object.entries(safe._meta ?? {})) {
    if (member instanceof JsonText)
      safe._meta = { ...safe._meta, [key]: await member.without(secrets) };
  }
  return { ...safe, content: withCopy(safe.content, () => jsonOfData(safe.structuredContent)) };
}
