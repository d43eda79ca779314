import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { installedVersion } from "@fixtures/harness";
import { TOKENIZER } from "../tokens.ts";
import { REPORT_VERSION, type Report } from "./schema.ts";

const PROBE = join(import.meta.dirname, "../..");
const MEASURED = [
  "eve",
  "ai",
  "@toolpool/connections",
  "@modelcontextprotocol/client",
  "gpt-tokenizer",
];

/** What a reader needs in order to repeat a run. */
export function provenance(seed: number): Omit<Report, "checks"> {
  return {
    version: REPORT_VERSION,
    createdAt: new Date().toISOString(),
    seconds: Math.round(process.uptime()),
    seed,
    tokenizer: TOKENIZER,
    versions: {
      node: process.versions.node,
      ...Object.fromEntries(MEASURED.map((name) => [name, installedVersion(name, PROBE)])),
    },
    hardware: {
      cpu: cpus()[0]?.model ?? "unknown",
      cores: availableParallelism(),
      memoryBytes: totalmem(),
      os: `${process.platform} ${process.arch}`,
    },
  };
}
