import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CommandError, codeOf } from "./command-error.ts";

/** A file of UTF-8, or of UTF-16 with a byte order mark. */
export function readText(file: string): string {
  return decodeText(readBytes(file), file);
}

/** `file` says in an error where the bytes came from. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = legacyHookDecode(bytes);
  // A code page cannot be told from its bytes, and a wrong guess would change a path or a password.
  const line = text.split("\n").findIndex((line) => line.includes("\uFFFD") || line.includes("\0"));
  if (line === -1) return text;
  throw new CommandError(
    `${file}:${line + 1}: This is not UTF-8 text, and may be in a legacy encoding such as ANSI or Mac OS Roman. Save it as UTF-8.`,
  );
}

function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new CommandError(`Cannot read ${file} (${codeOf(error)}). Check the path.`);
  }
}
