import { setImmediate as nextTurn } from "node:timers/promises";
import type { Block } from "#blocks";
import { findInBlock, type Sense } from "./block.ts";

const ENDINGS = [/$/, /s$/, /es$/, /ies$/, /(?:ed|ing)$/];

let blocks: readonly Block[] = [];

/**
 * Until this resolves, no word has senses. The lexicon is a module, so that an app's bundler takes
 * it along, and is loaded late, so that a server starts without it.
 */
export async function loadLexicon(): Promise<void> {
  if (blocks.length > 0) return;
  const loaded: Block[] = [];
  for (const load of (await import("#blocks")).PARTS) {
    loaded.push(...(await load()).BLOCKS);
    await nextTurn();
  }
  blocks = loaded;
}

/**
 * The usual senses of an English word in Princeton's WordNet. A look-up unpacks one small block.
 *
 * @example sensesOf("buys")[0].related // ["buy", "purchase", …]
 */
export function sensesOf(word: string): Sense[] {
  for (const form of baseForms(word)) {
    const [, block] = blocks.findLast(([firstWord]) => firstWord <= form) ?? [];
    const senses = block ? findInBlock(block, form) : [];
    if (senses.length > 0) return senses;
  }
  return [];
}

function baseForms(word: string): string[] {
  const stems = ENDINGS.filter((ending) => ending.test(word)).map((end) => word.replace(end, ""));
  const shortest = stems.length > 1 ? stems.slice(-1) : [];
  return [...stems, ...shortest.flatMap((stem) => [`${stem}e`, `${stem}y`])];
}
