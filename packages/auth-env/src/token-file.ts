import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { AuthError } from "./errors.ts";

const MAX_FILE_BYTES = 64 * 1024;

export async function readTokenFile(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new AuthError(
        "token_unreadable",
        `The token file ${path} cannot be read (${code}). Check its path and permissions.`,
      );
    },
  );
  if (bytes.length > MAX_FILE_BYTES) {
    throw new AuthError(
      "invalid_token",
      `The token file ${path} is over ${MAX_FILE_BYTES} bytes. Name a file that holds only the token.`,
    );
  }
  // Windows PowerShell's `>` writes UTF-16.
  return legacyHookDecode(bytes);
}
