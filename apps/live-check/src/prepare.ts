import { join } from "node:path";
import { run } from "@fixtures/harness";
import { assemble } from "./assemble.ts";
import { createFolder, UsageError } from "./folder.ts";
import { runLocalControls } from "./local-controls.ts";
import { recordOrigin } from "./origin.ts";

const USAGE = `Usage: scripts/pnpm live-check:prepare <folder>

Makes a deployable app in a new folder outside the checkout, and runs its controls on loopback.
It creates nothing on Vercel.`;

await run(async (running) => {
  const [path, ...rest] = process.argv.slice(2).filter((arg) => arg !== "--");
  if (path === "--help" || path === "-h") {
    console.log(USAGE);
    return 0;
  }
  try {
    if (!path || path.startsWith("-") || rest.length > 0) throw new UsageError(USAGE);
    return await prepare(createFolder(path), running);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    return 2;
  }
});

async function prepare(folder: string, running: AsyncDisposableStack): Promise<number> {
  console.log(`Packing and installing into ${folder}`);
  const tarballs = await assemble(folder);
  console.log("Building the app, and running its controls against stand-ins for Vercel");
  const lines = await runLocalControls(folder, running);
  console.log(lines.join("\n"));
  const passed = lines.every((line) => line.startsWith("ok "));
  await recordOrigin(folder, tarballs, { passed, lines });

  if (passed) console.log(`Nothing live was created. Next, read ${join(folder, "README.md")}.`);
  else console.error("A control failed. Do not deploy this folder.");
  return passed ? 0 : 1;
}
