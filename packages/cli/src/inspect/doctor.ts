import { counted, report } from "../output.ts";
import { checkEndpoint } from "./check-endpoint.ts";
import { type Check, failed } from "./checks.ts";
import { Problem } from "./problem.ts";
import { chooseConfig, type TargetOptions } from "./target.ts";

/** Checks a config or a live endpoint, and names the fix for the first thing wrong. */
export async function doctor(options: TargetOptions): Promise<void> {
  const file = chooseConfig(options);
  const steps =
    file === undefined
      ? checkEndpoint(options)
      : (await import("./check-config.ts")).checkConfig(file, options);
  const checks: Check[] = [];
  try {
    for await (const check of steps) checks.push(check);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    checks.push(failed(error));
  }

  const first = checks.find(({ status }) => status === "fail");
  const verdict = first ? `Fix: ${first.fix}`.split("\n") : [withoutFailure(checks)];
  const result = {
    ok: !first,
    fix: first?.fix,
    checks: checks.map((check) => ({ ...check, exitCode: undefined })),
  };
  report(result, [...checks.map(describe), "", ...verdict], options);
  process.exitCode = first?.exitCode;
}

function withoutFailure(checks: readonly Check[]): string {
  const warnings = checks.filter(({ status }) => status === "warn").length;
  const unseen = checks.filter(
    ({ step, status }) => step === "service" && status === "skip",
  ).length;
  const doubts = [
    warnings > 0 && counted(warnings, "warning"),
    unseen > 0 && `${counted(unseen, "service")} not checked`,
  ].filter(Boolean);
  return doubts.length > 0 ? `No failure, and ${doubts.join(" and ")}.` : "Nothing is wrong.";
}

function describe({ step, name, status, detail, fix }: Check): string {
  const advice = status === "warn" && fix ? ` ${fix}` : "";
  const mark = status === "fail" ? "FAIL" : status;
  return `${mark.padEnd(4)}  ${step.padEnd(10)}  ${name ? `${name}: ` : ""}${detail}${advice}`;
}
