import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/*!
 * The build of @toolpool/cli includes gpt-tokenizer, under this licence:
 *
 * MIT License
 *
 * Copyright (c) 2023-2024 Bazyli Brzoska
 *
 * Permission is hereby granted, free of charge, to any person obtaining a copy
 * of this software and associated documentation files (the "Software"), to deal
 * in the Software without restriction, including without limitation the rights
 * to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
 * copies of the Software, and to permit persons to whom the Software is
 * furnished to do so, subject to the following conditions:
 *
 * The above copyright notice and this permission notice shall be included in all
 * copies or substantial portions of the Software.
 *
 * THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
 * IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
 * FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
 * AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
 * LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
 * OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
 * SOFTWARE.
 */
export const TOKENIZER = "o200k_base";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const TYPICAL_UUID = "3f2b8c1e-9d47-4a65-b0e3-7c51d2a9f864";
// The tokenizer's time grows with the square of a word's length, and a digit ends a word.
const MAX_WORD_LENGTH = 1000;
const WORD = /[\p{L}\p{M}]+|[^\p{L}\p{N}]+/gu;

/**
 * An estimate: providers frame a prompt in their own ways, and not all use this tokenizer.
 *
 * @example estimateTokens("Find a customer.") // 4
 */
export function estimateTokens(text: string): number {
  // Random ids split into more or fewer tokens, which would make equal runs differ.
  const steady = text.replace(UUID, TYPICAL_UUID);
  return countTokens(steady.replace(WORD, breakUp), { disallowedSpecial: new Set() });
}

function breakUp(word: string): string {
  return word.length > MAX_WORD_LENGTH ? word.replace(/.{1000}/gsu, "$&0") : word;
}
