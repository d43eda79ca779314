/**
 * What a caller was told: its own result, another call's, another person's, a failure's code, or
 * nothing. It is `cut_off` where the pool was killed under it.
 */
export type Told =
  "ok" | "wrong" | "wrong_person" | "cut_off" | "silence" | { readonly code: string };

export interface Attempt {
  readonly id: string;
  readonly isWrite: boolean;
  /** One entry for each time that it was sent. Only a keyed write is sent more than once. */
  readonly told: readonly Told[];
}

export type Tally = Record<
  "calls" | "succeeded" | "refused" | "unknown" | "wrong" | "wrongPerson" | "lost" | "doubled",
  number
>;

/** Holds what callers were told against what the services wrote down. */
export function tally(attempts: readonly Attempt[], ledger: readonly string[]): Tally {
  const written = Map.groupBy(ledger, (id) => id);
  const counts = {
    calls: attempts.length,
    succeeded: 0,
    refused: 0,
    unknown: 0,
    wrong: 0,
    wrongPerson: 0,
    lost: 0,
    doubled: 0,
  };
  for (const { id, isWrite, told } of attempts) {
    const times = written.get(id)?.length ?? 0;
    const isUnknown = told.some(
      (one) => one === "cut_off" || (typeof one === "object" && one.code === "outcome_unknown"),
    );
    if (times > 1) counts.doubled += 1;
    else if (told.includes("wrong_person")) counts.wrongPerson += 1;
    else if (told.includes("wrong")) counts.wrong += 1;
    else if (told.includes("silence")) counts.lost += 1;
    else if (told.includes("ok")) counts[isWrite && times === 0 ? "lost" : "succeeded"] += 1;
    else if (isUnknown) counts.unknown += 1;
    // It was told that nothing was changed.
    else counts[times === 0 ? "refused" : "wrong"] += 1;
  }
  return counts;
}
