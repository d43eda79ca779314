// What the tests of installing share: apps outside the checkout, and a model that they script.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Conversation, exec, installedVersion, ROOT } from "@fixtures/harness";
import { startEndpoint } from "@fixtures/services";

/** Its model asks the test what to say. */
export const SCRIPTED_AGENT = join(ROOT, "fixtures/connecta-agent/agent");
/** At this checkout's versions, so that a new release elsewhere does not change a result. */
export const EVE = { eve: installedVersion("eve"), ai: installedVersion("ai") };

interface Model extends AsyncDisposable {
  readonly url: string;
  readonly prompts: readonly string[];
  readonly willCall: (tool: string, input: object) => void;
}

export function writeFiles(dir: string, files: Record<string, string | object>): string {
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

export function addScriptedAgent(app: string): void {
  for (const file of ["agent.ts", "channels/eve.ts", "instructions.md"]) {
    cpSync(join(SCRIPTED_AGENT, file), join(app, "agent", file));
  }
}

/** A conversation with a running app that has the scripted agent. */
export function talkTo(baseUrl: string): Promise<Conversation> {
  const auth = { basic: { username: "test-user", password: "test" } };
  return Conversation.open({ baseUrl, auth });
}

/** It makes the calls that it is given, one in each step, and then says "done". */
export async function startModel(): Promise<Model> {
  const calls: object[] = [];
  const prompts: string[] = [];
  const endpoint = await startEndpoint(({ params }) => {
    prompts.push(JSON.stringify(params));
    const call = calls.shift();
    return Response.json(call ? { toolCalls: [call] } : { text: "done" });
  });
  const willCall = (tool: string, input: object) => calls.push({ name: `pool__${tool}`, input });
  return Object.assign(endpoint, { prompts, willCall });
}

export function npmInstall(dir: string, ...args: string[]): Promise<string> {
  return exec(dir, "npm", "install", "--prefer-offline", "--no-audit", ...args);
}

/** Programs that only one test runs, and that would double each `pnpm install`. Gives node_modules. */
export async function installTools(dir: string, ...specifiers: string[]): Promise<string> {
  await npmInstall(writeFiles(dir, { "package.json": { private: true } }), ...specifiers);
  return join(dir, "node_modules");
}

export async function installedNames(app: string): Promise<string[]> {
  const installed: { name: string }[] = JSON.parse(await exec(app, "npm", "query", "*"));
  return installed.map(({ name }) => name).sort();
}

export async function importAll(app: string, specifiers: readonly string[]): Promise<string> {
  const script = specifiers.map((specifier) => `import "${specifier}";`).join("");
  return exec(
    app,
    process.execPath,
    "--input-type=module",
    "--eval",
    `${script} console.log("ok")`,
  );
}
