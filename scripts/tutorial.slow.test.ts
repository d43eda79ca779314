import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Conversation,
  eveBin,
  exec,
  freePort,
  installedVersion,
  packPackages,
  ROOT,
  startNode,
  tempDir,
} from "@fixtures/harness";
import { startOAuthService, startSdkProvider, walkSignIn } from "@fixtures/identity-provider";
import { startEndpoint } from "@fixtures/services";
import { marked } from "marked";
import { expect, test, vi } from "vitest";
import { PACKAGES } from "./workspace.ts";

vi.setConfig({ testTimeout: 900_000 });

const SAMPLE = join(ROOT, "apps/sample-agent");
/** Its model asks the test what to say. */
const SCRIPTED_AGENT = join(ROOT, "fixtures/connecta-agent/agent/agent.ts");
const START = "npx eve dev";
const LIBRARIES = "eve ai zod just-bash";

test("the tutorial leads from an empty folder to an approved write and a sign-in", async () => {
  await using dir = await tempDir();
  await using provider = await startSdkProvider();
  await using notes = await startOAuthService(provider);
  const calls: object[] = [];
  const prompts: string[] = [];
  await using model = await startEndpoint(({ params }) => {
    prompts.push(JSON.stringify(params));
    const call = calls.shift();
    return Response.json(call ? { toolCalls: [call] } : { text: "done" });
  });
  const modelCalls = (tool: string, name: string, input = {}) =>
    calls.push({ name: `pool__${tool}`, input: { name, arguments: input } });

  await packPackages(
    PACKAGES.map(({ id }) => id),
    dir.path,
  );
  // At this checkout's versions, so that a new release elsewhere does not change the result.
  const pinned = LIBRARIES.replace(/\S+/g, (name) => `${name}@${installedVersion(name, SAMPLE)}`);
  const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8")
    .replaceAll("/tmp/toolpool", dir.path)
    .replace("https://notes.example.com/mcp", notes.mcpUrl)
    .replace(LIBRARIES, pinned);
  const reader = new Reader(page, dir.path, model.url);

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
  expect(reader.blocks).toEqual([]);
});

/** Does what the page's code blocks say, in order. */
class Reader {
  readonly blocks: { lang?: string; text: string }[];
  folder: string;
  readonly #modelUrl: string;

  constructor(page: string, folder: string, modelUrl: string) {
    this.blocks = marked.lexer(page).flatMap((token) => (token.type === "code" ? token : []));
    this.folder = folder;
    this.#modelUrl = modelUrl;
  }

  async followUntilEveRuns() {
    for (let block = this.#next(); block.text !== START; block = this.#next()) {
      if (block.lang === "sh") await this.#run(block.text);
      else this.#save(block.text);
    }
    cpSync(SCRIPTED_AGENT, join(this.folder, "agent/agent.ts"));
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
