import { existsSync } from "node:fs";
import { join } from "node:path";
import { runNode, tempDir, toolpoolBin } from "@fixtures/harness";
import { toolListSchema } from "@internal/probe";
import { z } from "zod";
import { check } from "../matrix/checks.ts";
import { ProbeError } from "../probe-error.ts";
import { parseJson, readText } from "../read-file.ts";
import type { Check } from "../report/schema.ts";

const cliReport = z.object({
  checks: z.array(
    z.object({
      name: z.string(),
      service: z.string().optional(),
      result: z.string(),
      detail: z.string(),
    }),
  ),
  pools: z.array(z.object({ tools: toolListSchema })),
});

interface Checked {
  readonly checks: Check[];
  readonly catalog: z.output<typeof toolListSchema>;
  readonly notChecked: string[];
}

/** What `toolpool probe` says of an endpoint. It is run as a user would, so the two cannot disagree. */
export async function checkEndpoint(
  url: string,
  baselineFile: string | undefined,
  redact: (text: string) => string,
): Promise<Checked> {
  const dir = await tempDir();
  await using running = new AsyncDisposableStack();
  running.defer(() => dir.remove());
  const guard = baselineFile ? ["--baseline", baselineFile] : [];
  const { output } = await runNode([
    toolpoolBin,
    "probe",
    "--url",
    url,
    "--output",
    dir.path,
    ...guard,
  ]);
  const file = join(dir.path, "report.json");
  if (!existsSync(file)) throw new ProbeError(redact(output.trim()));
  const { checks, pools } = parseJson(await readText(file), cliReport, file);

  // The report's own baseline check covers tokens, with this run's tolerance.
  const { health = [], catalog = [] } = Object.groupBy(checks, ({ name }) =>
    name === "tokens" ? name : name === "tools" || name === "classes" ? "catalog" : "health",
  );
  const failures = (some: typeof checks) =>
    some
      .filter(({ result }) => result === "failed")
      .map(({ service, detail }) => redact(service ? `${service}: ${detail}` : detail));
  const [pool] = pools;
  if (!pool)
    throw new ProbeError(`The endpoint did not list its tools. ${failures(health).join(" ")}`);
  const hasCompared = checks.some(({ name }) => name === "classes");
  return {
    checks: [
      check("health", "endpoint", failures(health)),
      ...(hasCompared ? [check("catalog", "endpoint", failures(catalog))] : []),
    ],
    catalog: pool.tools.map((tool) => ({
      ...tool,
      name: redact(tool.name),
      service: tool.service && redact(tool.service),
    })),
    notChecked: checks.flatMap(({ service, result }) =>
      service && result === "not_checked" ? redact(service) : [],
    ),
  };
}
