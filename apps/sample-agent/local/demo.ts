import { run, startEveApp, tempDir } from "@fixtures/harness";
import { liveModel } from "../agent/lib/live-model.ts";
import { APP_DIR, startBackend } from "./backend.ts";
import { playScenes } from "./scenes.ts";
import { Transcript } from "./transcript.ts";

await run(async (running) => {
  const { env, data } = await startBackend(running);
  const stateDir = running.use(await tempDir()).path;
  const agent = running.use(await startEveApp(APP_DIR, { env, stateDir }));

  console.log(`eve is at ${agent.url}, and the pool server at ${env.TOOLPOOL_URL}.`);
  const model = liveModel();
  console.log(
    model
      ? `The model is ${model}, through the AI Gateway.`
      : "The model is scripted, and answers from real tool results. AI_GATEWAY_API_KEY gives a real one.",
  );

  const transcript = new Transcript();
  await playScenes({ agentUrl: agent.url, password: env.SAMPLE_PASSWORD, transcript }, data);
  if (transcript.failures === 0) return 0;
  console.error(`\nFailed checks: ${transcript.failures}. eve's log:\n${agent.output()}`);
  return 1;
});
