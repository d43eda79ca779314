import { hash } from "node:crypto";

export interface Random {
  /** In [0, 1). */
  next(): number;
  below(bound: number): number;
  pick<T>(items: readonly T[]): T;
}

/** A stream that depends on its keys alone, so that no tool or record changes another. */
export function randomFor(...keys: (string | number)[]): Random {
  let drawn = 0;
  const next = () =>
    hash("sha256", JSON.stringify([keys, drawn++]), "buffer").readUInt32BE() / 2 ** 32;
  const below = (bound: number) => Math.floor(next() * bound);
  return { next, below, pick: <T>(items: readonly T[]) => items[below(items.length)] as T };
}
