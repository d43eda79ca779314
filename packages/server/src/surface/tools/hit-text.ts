import { WRITE_MARKER } from "../../catalog/names.ts";
import { signatureOf } from "../../catalog/schemas/signature.ts";
import type { PoolTool } from "../../catalog/section.ts";
import { clip } from "../../core/text.ts";
import { type Summary, withWarning } from "./summarize.ts";

/** From most to least: the signature, a shorter one, or no signature. */
export type HitSize = "full" | "brief" | "name";

/** A fourth signature would cost more, in every later model call, than the search that it saves. */
export const SIGNED_HITS = 3;

const MAX_DESCRIPTION_BYTES = 200;
const MAX_SENTENCE_BYTES = 80;

/**
 * A hit as the model reads it.
 *
 * @example hitLine(tool, summary, "brief") // "crm__find({ name: string }) // Look up a customer."
 */
export function hitLine(tool: PoolTool, summary: Summary, size: HitSize): string {
  const { name, description } = summary;
  const [sentence = ""] = description.split(/(?<=[.!?])\s|(?<=。)/, 1);
  const said =
    size === "full" ? clip(description, MAX_DESCRIPTION_BYTES) : clip(sentence, MAX_SENTENCE_BYTES);
  const about = `${flagOf(summary)}${withWarning(tool, said)}`.trim();
  const [start, gap] =
    size === "name"
      ? [name, ": "]
      : [signatureOf(tool.definition, size, tool.source.returns), " // "];
  return about ? start + gap + about : start;
}

function flagOf({ name, readOnly, callable }: Summary): string {
  if (callable === false) return readOnly ? "[not allowed here] " : "[write, not allowed here] ";
  return readOnly || name.includes(WRITE_MARKER) ? "" : "[write] ";
}
