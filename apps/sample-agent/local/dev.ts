import { eveBin, freePort, run, startNode } from "@fixtures/harness";
import { APP_DIR, startBackend } from "./backend.ts";

await run(async (running) => {
  const { env } = await startBackend(running);
  const args = ["dev", "--port", String(await freePort()), "--no-default-extensions"];
  const eve = running.use(
    startNode([eveBin(APP_DIR), ...args, ...process.argv.slice(2)], {
      cwd: APP_DIR,
      env,
      interactive: true,
    }),
  );
  return (await eve.exited) ?? 1;
});
