import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { BaseSequencer, type Reporter, type TestModule, type TestSpecification } from "vitest/node";

type Seconds = Record<string, number>;

const ROOT = join(import.meta.dirname, "..");
const RECORD = join(import.meta.dirname, "test-times.json");
const SHOWN_FILES = 20;

const recorded: Seconds = JSON.parse(readFileSync(RECORD, "utf8"));

/**
 * In a fresh clone vitest has no timings, and starts the largest files first. One that is short to
 * read and takes minutes would run last, with the other core idle. A new file may be such a one.
 */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const secondsOf = ({ moduleId }: TestSpecification) =>
      recorded[relative(ROOT, moduleId)] ?? Number.MAX_SAFE_INTEGER;
    return files.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  }
}

/** Ends a long run with its costliest files. With `RECORD_TEST_TIMES=1`, it also records each file's time. */
export class TimesReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const times = modules.map((module): [string, number] => {
      const { collectDuration, duration } = module.diagnostic();
      return [relative(ROOT, module.moduleId), (collectDuration + duration) / 1000];
    });
    if (process.env.RECORD_TEST_TIMES) record(times);
    if (times.length <= SHOWN_FILES) return;

    const total = times.reduce((sum, [, seconds]) => sum + seconds, 0);
    console.log(`The ${times.length} files took ${total.toFixed(0)} s in all. The longest:\n`);
    console.log("Seconds  Recorded  File");
    for (const [file, seconds] of times.toSorted(([, a], [, b]) => b - a).slice(0, SHOWN_FILES)) {
      const before = String(recorded[file] ?? "-");
      console.log(`${seconds.toFixed(0).padStart(7)}  ${before.padStart(8)}  ${file}`);
    }
  }
}

function record(times: readonly [string, number][]): void {
  const kept = Object.entries(recorded).filter(([file]) => existsSync(join(ROOT, file)));
  const merged = new Map([...kept, ...times]);
  const lines = [...merged]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, seconds]) => [file, Math.ceil(seconds)]);
  writeFileSync(RECORD, `${JSON.stringify(Object.fromEntries(lines), null, 2)}\n`);
}
