import { existsSync } from "node:fs";
import { z } from "zod";
import { parseJsonc } from "../parse-jsonc.ts";
import { readText } from "../read-text.ts";

const dependencies = z.record(z.string(), z.unknown()).optional();
const manifest = z.object({ dependencies, devDependencies: dependencies }).catch({});

/** The packages that the app in this folder depends on. */
export function appDependencies(): string[] {
  if (!existsSync("package.json")) return [];
  const found = manifest.parse(parseJsonc(readText("package.json"), "package.json", () => false));
  return Object.keys({ ...found.dependencies, ...found.devDependencies });
}

/** The two files that connect an eve agent to a pool, by their paths. */
export function eveFiles(pool: string, services: readonly string[]): Record<string, string> {
  const description = services.length > 0 ? `Tools of ${services.join(", ")}.` : "Shared tools.";
  return {
    "agent/connections/pool.ts": `import { poolConnection } from "@toolpool/connections";

export default poolConnection({
  pool: "${pool}",
  description: ${JSON.stringify(description)},
  gateWrites: true,
});
`,
    "agent/instructions/pool.ts": `import { poolInstructions } from "@toolpool/connections";

export default poolInstructions({ pool: "${pool}" });
`,
  };
}
