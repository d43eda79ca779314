import { configDefaults, defineConfig } from "vitest/config";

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
    // Generous on purpose: tests build and boot real servers, and none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    restoreMocks: true,
    unstubEnvs: true,
  },
}));
