import { availableParallelism } from "node:os";
import { join } from "node:path";
import { configDefaults, defineConfig } from "vitest/config";
import { LongestFirst, TimesReporter } from "./scripts/test-times.ts";

// Each test file, and each program that it starts, loads the same libraries again.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "node_modules/.cache/compiled");

const named = (suffix: string) => [
  `{packages,internal,fixtures,apps}/*/{src,test}/**/*${suffix}`,
  `scripts/*${suffix}`,
];

// `pnpm test:slow` runs the files named *.slow.test.ts, and `pnpm test` all the others.
export default defineConfig(({ mode }) => ({
  test: {
    include: named(mode === "slow" ? ".slow.test.ts" : ".test.ts"),
    exclude: [...configDefaults.exclude, ...(mode === "slow" ? [] : ["**/*.slow.test.ts"])],
    globalSetup: mode === "slow" ? [] : ["scripts/note-skipped.ts"],
    setupFiles: mode === "slow" ? [] : ["scripts/fast-tier.ts"],
    // A file often waits, for a timeout or a program that it started, so two cores take three.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    reporters: [...configDefaults.reporters, new TimesReporter()],
    sequence: { sequencer: LongestFirst },
    // Generous on purpose: tests build and boot real servers, and none of them measures speed.
    testTimeout: mode === "slow" ? 400_000 : 120_000,
    hookTimeout: mode === "slow" ? 600_000 : 240_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    restoreMocks: true,
    unstubEnvs: true,
  },
}));
