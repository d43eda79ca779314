import { BaseSequencer, type TestSpecification } from "vitest/node";

const LONGEST = /\/(?:install|faults|limits|scripts|prepare|search)\.slow\.test\.ts$/;

/**
 * In a fresh clone vitest has no timings, and starts the largest files first. These are short to
 * read and take minutes, so they would run last, with the other core idle.
 */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
