import { CHOICES, randomFor } from "@fixtures/services/catalog";

export interface SeededRecord {
  readonly id: string;
  readonly amount: number;
  readonly status: string;
  readonly memo: string;
}

// About 60 kB, which is four pages at the server's default.
const LIST_LENGTH = 800;
// Multi-byte text and escapes, where a page could be cut wrongly.
const MEMOS = [
  "Paid in full",
  "Überweisung folgt",
  "請求書を再送",
  'Said "later" 🙂',
  "C:\\exports",
];

/** What `get_…` answers. The services serve it, and the checks expect it. */
export function recordOf(seed: number, tool: string, id: string): SeededRecord {
  const random = randomFor(seed, tool, id);
  return {
    id,
    amount: 100_000 + random.below(900_000),
    status: random.pick(CHOICES),
    memo: random.pick(MEMOS),
  };
}

/** What `list_…` answers. */
export function listOf(seed: number, tool: string, owner: string): { records: SeededRecord[] } {
  return {
    records: Array.from({ length: LIST_LENGTH }, (_, n) => recordOf(seed, tool, `${owner}-${n}`)),
  };
}
