import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Conversation,
  eveBin,
  exec,
  freePort,
  installedVersion,
  ROOT,
  startNode,
  tempDir,
} from "@fixtures/harness";
import { startOAuthService, startSdkProvider, walkSignIn } from "@fixtures/identity-provider";
import { marked } from "marked";
import { expect, test, vi } from "vitest";
import { SCRIPTED_AGENT, startModel } from "./test-apps.ts";

vi.setConfig({ testTimeout: 900_000 });

const SAMPLE = join(ROOT, "apps/sample-agent");
const START = "npx eve dev";
const SERVE = "npx toolpool serve";
const LIBRARIES = "eve ai zod just-bash";

test("the tutorial leads from an empty folder to an approved write, a sign-in and a server", async () => {
  await using dir = await tempDir();
  await using provider = await startSdkProvider();
  await using notes = await startOAuthService(provider);
  await using model = await startModel();
  const { prompts } = model;
  const modelCalls = (tool: string, name: string, input = {}) =>
    model.willCall(tool, { name, arguments: input });

  symlinkSync(ROOT, join(dir.path, "toolpool"));
  // At this checkout's versions, so that a new release elsewhere does not change the result.
  const pinned = LIBRARIES.replace(/\S+/g, (name) => `${name}@${installedVersion(name, SAMPLE)}`);
  const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8")
    .replace("https://notes.example.com/mcp", notes.mcpUrl)
    .replace(LIBRARIES, pinned);
  await using reader = new Reader(page, dir.path, model.url);

  {
    await using eve = await reader.followUntilEveRuns();
    const list = join(reader.folder, "todo.txt");
    modelCalls("call_write_tool", "todo__write__add_item", { text: "buy milk" });
    const paused = await eve.chat.say(reader.nextMessage());
    expect(prompts[0], eve.output()).toContain("todo__write__add_item(");
    expect([paused.waiting.length, existsSync(list)]).toEqual([1, false]);
    await eve.chat.answer(paused, "approve");
    expect(readFileSync(list, "utf8")).toBe("buy milk\n");

    modelCalls("call_tool", "todo__list_items");
    const read = await eve.chat.say(reader.nextMessage());
    expect(read.waiting).toEqual([]);
    expect(JSON.stringify(read.calls.at(-1)?.output)).toContain("buy milk");
  }

  {
    await using eve = await reader.followUntilEveRuns();
    modelCalls("call_tool", "notes__sign_in");
    modelCalls("call_tool", "notes__whoami");
    const paused = await eve.chat.say(reader.nextMessage());
    const link = paused.waiting[0]?.request.signIn?.url ?? "";
    expect(link, eve.output()).toContain("/sign-in/");
    await walkSignIn(link, { account: "ada" });
    expect((await eve.chat.finish(paused)).calls.at(-1)?.output).toEqual({ account: "ada" });
    expect([link, ...provider.secrets].filter((one) => prompts.join().includes(one))).toEqual([]);
    // The terminal UI asks for this first.
    expect((await fetch(`${eve.url}/eve/v1/info`)).status).toBe(200);
  }

  await using eve = await reader.followUntilEveRuns();
  modelCalls("call_tool", "notes__whoami");
  modelCalls("call_tool", "todo__list_items");
  const { calls, waiting } = await eve.chat.say(reader.nextMessage());
  expect([waiting, calls[0]?.output], eve.output()).toEqual([[], { account: "ada" }]);
  expect(JSON.stringify(calls[1]?.output)).toContain("buy milk");
  await expect.poll(reader.server?.output ?? String).toContain("notes__whoami");
  expect(reader.blocks).toEqual([]);
});

/** Does what the page's code blocks say, in order. */
class Reader {
  readonly blocks: { lang?: string; text: string }[];
  folder: string;
  server: ReturnType<typeof startNode> | undefined;
  readonly #modelUrl: string;

  constructor(page: string, folder: string, modelUrl: string) {
    this.blocks = marked.lexer(page).flatMap((token) => (token.type === "code" ? token : []));
    this.folder = folder;
    this.#modelUrl = modelUrl;
  }

  async followUntilEveRuns() {
    for (let block = this.#next(); block.text !== START; block = this.#next()) {
      if (block.text === SERVE) await this.#serve();
      else if (block.lang === "sh") await this.#run(block.text);
      else this.#save(block.text);
    }
    cpSync(join(SCRIPTED_AGENT, "agent.ts"), join(this.folder, "agent/agent.ts"));
    const port = String(await freePort());
    const eve = startNode([eveBin(this.folder), "dev", "--no-ui", "--port", port], {
      cwd: this.folder,
      env: { MODEL_URL: this.#modelUrl },
    });
    const url = await eve.waitFor(new RegExp(`(http://\\S+:${port})`));
    return { ...eve, url, chat: await Conversation.open({ baseUrl: url }) };
  }

  nextMessage(): string {
    const { lang, text } = this.#next();
    if (lang !== "text") throw new Error(`The tutorial has no message here, but:\n${text}`);
    return text;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.server?.stop();
  }

  /** On a free port, since the usual one may be taken. */
  async #serve(): Promise<void> {
    const bin = join(this.folder, "node_modules/.bin/toolpool");
    this.server = startNode([bin, "serve", "--port", "0"], { cwd: this.folder });
    const url = await this.server.waitFor(/listening on (\S+)\n/);
    const file = join(this.folder, ".env.local");
    writeFileSync(file, readFileSync(file, "utf8").replace("http://127.0.0.1:8787", url));
  }

  #next() {
    const block = this.blocks.shift();
    if (!block) throw new Error("The tutorial has no more code blocks.");
    return block;
  }

  async #run(commands: string): Promise<void> {
    // just-bash has optional native parts, whose install scripts download from other hosts.
    const settings =
      "export npm_config_ignore_scripts=true npm_config_prefer_offline=true npm_config_audit=false";
    const output = await exec(this.folder, "bash", "-ec", `${settings}\n${commands}\necho; pwd`);
    this.folder = output.trimEnd().split("\n").at(-1) ?? "";
  }

  #save(code: string): void {
    const path = /^\/\/ (\S+)\n/.exec(code)?.[1];
    if (!path) throw new Error(`This block of the tutorial names no file:\n${code}`);
    writeFileSync(join(this.folder, path), code);
  }
}
