import { run, startEveApp, tempDir } from "@fixtures/harness";
import { liveModel } from "../../agent/lib/live-model.ts";
import { APP_DIR } from "../backend.ts";
import { Transcript } from "../transcript.ts";
import { startVercelBackend } from "./backend.ts";
import { playScenes } from "./scenes.ts";

await run(async (running) => {
  if (liveModel()) {
    console.error(
      "This tour cannot reach a real model. Unset AI_GATEWAY_API_KEY and run it again.",
    );
    return 1;
  }
  const backend = await startVercelBackend(running);
  const stateDir = running.use(await tempDir()).path;
  const agent = running.use(await startEveApp(APP_DIR, { env: backend.env, stateDir }));
  console.log(`eve is at ${agent.url}, and the pool server at ${backend.pools.url}.`);
  console.log(
    `Vercel, Slack, GitHub and Linear are stand-ins at ${backend.vercel.url}. The model is scripted.`,
  );

  const transcript = new Transcript();
  await playScenes(agent.url, backend, transcript);
  if (transcript.failures === 0) return 0;
  console.error(`\nFailed checks: ${transcript.failures}. eve's log:\n${agent.output()}`);
  return 1;
});
