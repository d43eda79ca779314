import { readFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { parse } from "yaml";
import { CommandError } from "../../packages/cli/src/command-error.ts";
import { appRanges } from "../../packages/cli/src/init/app.ts";
import { quoted } from "../../packages/cli/src/init/commands.ts";
import { installedFolder, type PackageManager } from "./package-manager.ts";
import { ROOT } from "./run.ts";

/** Refuses an app whose eve is outside these ranges. `cd` leads to the app, if the user is elsewhere. */
export function checkEve(
  ranges: readonly string[],
  manager: PackageManager,
  cd: string | undefined,
): void {
  const found = eveAfterInstall();
  const unmet =
    found &&
    ranges.findLast((range) => !semver.intersects(found, range, { includePrerelease: true }));
  if (!unmet) return;
  const { catalog } = parse(readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8"));
  // Each eve needs its own version of ai.
  const wanted = ["eve", "ai"].map((name) => quoted(`${name}@${catalog[name]}`)).join(" ");
  const add = `${manager.name} ${manager.name === "npm" ? "install" : "add"} ${wanted}`;
  // In a subshell, so that the same add-to works afterwards.
  const steps = [...manager.setUp, cd ? `(${cd} && ${add})` : add];
  const cause = semver.ltr(semver.minVersion(found) ?? found, unmet)
    ? " On a Node older than 24, npm picks an old eve."
    : "";
  throw new CommandError(
    `The app has eve ${found}, and Toolpool needs ${unmet}, so nothing was changed.${cause} Run these, and then add-to again:\n\n  ${steps.join("\n  ")}`,
  );
}

/** A version or a range. Null if only an install can tell, as for a tag or a tarball. */
function eveAfterInstall(): string | null {
  const declared = String(appRanges().eve);
  const range = semver.validRange(declared) && declared;
  const folder = installedFolder("eve");
  if (!folder) return range;
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // An install keeps a version that package.json allows.
  return range && !semver.satisfies(version, range) ? range : semver.valid(version);
}
