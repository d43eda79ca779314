// `scripts/pnpm add-to`: puts this checkout's packages in an eve app, and gives the app a pool.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CommandError } from "../../packages/cli/src/command-error.ts";
import { isEveApp, mountFiles, ourImports } from "../../packages/cli/src/init/app.ts";
import { readClientFile } from "../../packages/cli/src/init/client-file.ts";
import { commandFor, quoted } from "../../packages/cli/src/init/commands.ts";
import { hasOnlyExample } from "../../packages/cli/src/init/one-file.ts";
import { checkEve } from "./check-eve.ts";
import { choosePackages, eveRanges } from "./choose-packages.ts";
import { missingNode, packageManagerOf, pathLines } from "./package-manager.ts";
import { ROOT, run } from "./run.ts";
import { vendor } from "./vendor.ts";

const USAGE = `Usage: scripts/pnpm add-to <app folder> [--from <mcp.json>] [--with <package>]

Puts this checkout's packages in an eve app's vendor/ folder, installs them, and gives the app a pool.
Run it again to upgrade. That changes none of the app's config.

  --from <file>     import the MCP servers of another client, such as Cursor or Codex
  --with <package>  also install one such as store-redis or auth-env. It may be repeated`;
const REMOTE_POOL = /\b(?:poolTools|poolConnection|definePool|connectaConnection)\b/;
const NEXT = "\nNext:\n";

/** pnpm starts a script in the checkout, and this is where the user typed the command. */
const typedIn = process.env.INIT_CWD ?? process.cwd();

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  if (values.help) return console.log(USAGE);
  const [folder, extra] = positionals;
  if (!folder || extra !== undefined) {
    throw new CommandError(`Give one app folder, in quotes if it has a space.\n\n${USAGE}`);
  }
  enterApp(resolve(typedIn, folder));
  const from = values.from === undefined ? undefined : resolve(typedIn, values.from);
  const hasPool = usesPool() && !hasOnlyExample();
  // So that a wrong file is refused before anything changes.
  if (from && !hasPool) readClientFile(from);

  const manager = await packageManagerOf(process.cwd());
  const names = choosePackages(hasPool, values.with ?? []);
  const isThere = realpathSync(typedIn) === process.cwd();
  const cd = `cd ${quoted(resolve(typedIn, folder))}`;
  checkEve(eveRanges(names), manager, isThere ? undefined : cd);
  console.log(`Building ${names.join(", ")}`);
  vendor(names, manager);

  const kept = [
    `The packages are up to date, and the app's pool is as it was.`,
    ...(from ? [`Nothing was imported from ${from}, since the app already has a pool.`] : []),
    `${NEXT}  ${await commandFor("eve")} dev\n`,
  ];
  const init = [
    join(ROOT, "packages/cli/bin/toolpool.js"),
    "init",
    ...(from ? ["--from", from] : []),
  ];
  const report = hasPool ? kept.join("\n") : run(process.execPath, init, { cwd: "." });
  const steps = [...manager.setUp, ...(isThere ? [] : [cd])]
    .map((command) => `  ${command}\n`)
    .join("");
  process.stdout.write(`\n${report.replace(NEXT, () => NEXT + steps)}`);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        from: { type: "string" },
        with: { type: "string", multiple: true },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    throw new CommandError(`${Object(error).message}\n\n${USAGE}`);
  }
}

/** An app may import our packages for something else, such as a token or an approval rule. */
function usesPool(): boolean {
  const sources = Array.from(ourImports().keys(), (file) => readFileSync(file, "utf8"));
  return mountFiles().length > 0 || sources.some((source) => REMOTE_POOL.test(source));
}

function enterApp(app: string): void {
  const steps = [...pathLines(missingNode()), `npx eve init ${quoted(app)} --non-interactive`];
  const refusal = new CommandError(
    `${app} is not an eve app, which has an agent/ folder and eve in its package.json. To make one, run:\n\n  ${steps.join("\n  ")}`,
  );
  if (!existsSync(join(app, "package.json"))) throw refusal;
  process.chdir(app);
  if (!isEveApp()) throw refusal;
}

try {
  await main();
} catch (error) {
  if (!(error instanceof CommandError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
