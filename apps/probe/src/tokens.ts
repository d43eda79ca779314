import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const TOKENIZER = "o200k_base";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const TYPICAL_UUID = "3f2b8c1e-9d47-4a65-b0e3-7c51d2a9f864";

/** An estimate: providers frame a prompt in their own ways, and not all use this tokenizer. */
export function estimateTokens(text: string): number {
  // Random ids split into more or fewer tokens, which would make equal runs differ.
  return countTokens(text.replace(UUID, TYPICAL_UUID), { disallowedSpecial: new Set() });
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
