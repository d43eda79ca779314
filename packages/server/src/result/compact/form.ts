import { randomInt } from "node:crypto";
import type { JsonObject } from "@internal/helpers";

/**
 * How far a result may be shortened. A service's answer may be `abridged`, since `read_result` has
 * the rest. What the model chose with `select` or a program is kept `complete`. A `file` keeps its
 * characters, since an edit must quote them, and so do the pages of a file or an original.
 */
export type CompactForm = "abridged" | "complete" | "file" | "page" | "exactPage";

const NAMES_A_FILE = /path|file|uri|command|cmd/i;
const HAS_EXTENSION = /\w\.[a-z]\w{0,7}(?![\w/.])/i;

/** @example formOfCall({ path: "users.json" }) // "file" */
export function formOfCall(args: JsonObject): CompactForm {
  const readsFile = Object.entries(args).some(
    ([key, value]) =>
      NAMES_A_FILE.test(key) &&
      [value].flat().some((name) => typeof name === "string" && HAS_EXTENSION.test(name)),
  );
  return readsFile ? "file" : "abridged";
}

/** The id of a stored result whose pages are exact. Digits take a quarter of a UUID's tokens. */
export function newOriginalId(): string {
  return `r${randomInt(1e14, 2e14)}`;
}

export function formOfPage(id: string): CompactForm {
  return /^(?:r\d|file_)/.test(id) ? "exactPage" : "page";
}
