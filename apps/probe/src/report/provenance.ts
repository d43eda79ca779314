import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { installedVersion } from "@fixtures/harness";
import { TOKENIZER } from "@internal/probe";
import { PROBE_DIR } from "../rig/rig.ts";
import { REPORT_VERSION, type Report } from "./schema.ts";

const MEASURED = ["eve", "ai", "@toolpool/connections", "@modelcontextprotocol/client"];

/** What a reader needs in order to repeat a run. */
export function provenance(seed: number, hits: number): Omit<Report, "checks"> {
  return {
    version: REPORT_VERSION,
    createdAt: new Date().toISOString(),
    seconds: Math.round(process.uptime()),
    seed,
    hits,
    tokenizer: TOKENIZER,
    versions: {
      node: process.versions.node,
      ...Object.fromEntries(MEASURED.map((name) => [name, installedVersion(name, PROBE_DIR)])),
      "gpt-tokenizer": installedVersion("gpt-tokenizer", join(PROBE_DIR, "../../internal/probe")),
    },
    hardware: {
      cpu: cpus()[0]?.model ?? "unknown",
      cores: availableParallelism(),
      memoryBytes: totalmem(),
      os: `${process.platform} ${process.arch}`,
    },
  };
}
