import { clip } from "../../core/text.ts";
import { WRITE_MARKER } from "../../pool/names.ts";
import type { Summary } from "./summarize.ts";

/** A fourth signature would cost more, in every later model call, than the search that it saves. */
export const SIGNED_HITS = 3;

const MAX_DESCRIPTION_BYTES = 200;
const MAX_BRIEF_BYTES = 80;

/**
 * A hit that the model can call.
 *
 * @example signedLine(hit) // "crm__find({ name: string }) // Look up a customer."
 */
export function signedLine(hit: Summary): string {
  const about = `${flagOf(hit)}${clip(hit.description, MAX_DESCRIPTION_BYTES)}`.trim();
  return about ? `${hit.signature} // ${about}` : hit.signature;
}

/**
 * A hit that the model can only recognise.
 *
 * @example briefLine(hit) // "crm__find: Look up a customer."
 */
export function briefLine(hit: Summary): string {
  const [sentence = ""] = hit.description.split(/(?<=[.!?])\s|(?<=。)/, 1);
  const about = `${flagOf(hit)}${clip(sentence, MAX_BRIEF_BYTES)}`.trim();
  return about ? `${hit.name}: ${about}` : hit.name;
}

function flagOf({ name, readOnly, callable }: Summary): string {
  if (callable === false) return readOnly ? "[not allowed here] " : "[write, not allowed here] ";
  return readOnly || name.includes(WRITE_MARKER) ? "" : "[write] ";
}
