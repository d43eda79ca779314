import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,fixtures,apps}/*/{src,test}/**/*.test.ts", "scripts/*.test.ts"],
    // Generous on purpose: tests build and boot real servers, and none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    restoreMocks: true,
    unstubEnvs: true,
  },
});
