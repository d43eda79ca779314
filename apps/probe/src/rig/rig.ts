import { randomBytes } from "node:crypto";
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  buildEveApp,
  installApp,
  packPackages,
  type RunningEve,
  type RunningPoolServer,
  sha256,
  startEveApp,
  startNode,
  startPoolServer,
  tempDir,
} from "@fixtures/harness";
import { generateCatalog, type ServiceCatalog } from "@fixtures/services/catalog";
import { Client } from "eve/client";
import { type Model, startModel } from "./model.ts";
import { startTap, type Tap } from "./tap.ts";
import { type App, agentFiles } from "./wirings.ts";

const PACKAGES = ["connections", "approval", "discovery", "server", "sandbox", "cli"];
export const PROBE_DIR: string = join(import.meta.dirname, "../..");
const APP_TEMPLATE = join(PROBE_DIR, "eve-app");
const SERVICES_MAIN = join(import.meta.dirname, "services-main.ts");

interface ServerOptions {
  readonly catalogWaitMs?: number;
  readonly embeddingModelFile?: string | undefined;
}

/** The packed packages installed outside the checkout, and the means to run processes from them. */
export class Rig {
  readonly token: string = randomBytes(24).toString("hex");
  /** The token as it is sent: to the pool, and inside eve's basic credential. */
  readonly secrets: readonly string[] = [this.token, btoa(`probe:${this.token}`)];
  readonly tap: Tap;
  readonly model: Model;
  readonly #dir: string;
  readonly #built = new Map<App, string>();
  readonly #eves = new Set<RunningEve>();
  #served: { readonly key: string; readonly process: AsyncDisposable } | undefined;

  private constructor(dir: string, tap: Tap, model: Model) {
    this.#dir = dir;
    this.tap = tap;
    this.model = model;
  }

  static async install(running: AsyncDisposableStack): Promise<Rig> {
    const dir = (await tempDir()).path;
    // After an interrupt, a build may still be writing here.
    running.defer(() => rm(dir, { recursive: true, force: true, maxRetries: 5 }));
    await installApp(join(dir, "installed"), await packPackages(PACKAGES, dir));
    const rig = new Rig(dir, running.use(await startTap()), running.use(await startModel()));
    // An interrupt leaves a cell unfinished, and its eve would go on writing sessions.
    running.defer(async () => {
      for (const eve of rig.#eves) await eve.stop("SIGKILL");
      await rig.#served?.process[Symbol.asyncDispose]();
    });
    return rig;
  }

  /** eve fixes an app's static connections when it builds, so each way to connect is an app. */
  async build(name: App, services: readonly ServiceCatalog[]): Promise<void> {
    const [installed, app] = [join(this.#dir, "installed"), join(this.#dir, name)];
    const files = agentFiles(name, this.tap.url, services);
    if (this.#built.get(name) === files.join()) return;
    await rm(app, { recursive: true, force: true });
    await cp(APP_TEMPLATE, join(app, "agent"), { recursive: true });
    await cp(join(installed, "package.json"), join(app, "package.json"));
    await symlink(join(installed, "node_modules"), join(app, "node_modules"));
    for (const [path, source] of files) {
      await mkdir(dirname(join(app, "agent", path)), { recursive: true });
      await writeFile(join(app, "agent", path), source);
    }
    await buildEveApp(app);
    this.#built.set(name, files.join());
  }

  /** Serves a seeded catalog until another is asked for, so that cells of one size share it. */
  async serveCatalog(tools: number, seed: number): Promise<ServiceCatalog[]> {
    const [key, services] = [`${tools} ${seed}`, generateCatalog(tools, seed)];
    if (this.#served?.key !== key) {
      await this.#served?.process[Symbol.asyncDispose]();
      this.#served = { key, process: await this.startServices(services, seed) };
    }
    return services;
  }

  async startServices(services: readonly ServiceCatalog[], seed: number): Promise<AsyncDisposable> {
    const file = await this.#writeJson("catalog.json", { seed, services });
    // For these alone: a cache would flatter the start-up and memory of what is measured.
    const env = { NODE_COMPILE_CACHE: join(this.#dir, "compile-cache") };
    const process = startNode([SERVICES_MAIN, file], { env });
    const urls: Record<string, string> = JSON.parse(await process.waitFor(/serving (.*)\n/));
    for (const [name, url] of Object.entries(urls)) this.route(name, url);
    return process;
  }

  /** Leads both eve and the pool server to a service. */
  route(name: string, url: string): void {
    this.tap.routes.set(`/direct/${name}`, url).set(`/service/${name}`, url);
  }

  /** Each pool holds every service, with the settings given under its name. */
  async startPools(
    services: readonly ServiceCatalog[],
    settings: Record<string, object>,
    // On a busy machine, a listing that came before the catalogs would be counted as it was.
    { catalogWaitMs = 60_000, embeddingModelFile }: ServerOptions = {},
  ): Promise<RunningPoolServer> {
    const servers = services.map(({ name }) => name);
    const config = {
      mcpServers: Object.fromEntries(
        services.map(({ name, description }) => [
          name,
          { url: `${this.tap.url}/service/${name}`, description },
        ]),
      ),
      pools: Object.fromEntries(
        Object.entries(settings).map(([name, pool]) => [
          name,
          { servers, agents: ["probe"], ...pool },
        ]),
      ),
      agents: { probe: { tokenSha256: [sha256(this.token)] } },
      limits: { catalogWaitMs },
    };
    const file = await this.#writeConfig(config, embeddingModelFile);
    const bin = join(this.#dir, "installed/node_modules/@toolpool/cli/bin/toolpool.js");
    const server = await startPoolServer(file, { bin });
    for (const name of Object.keys(settings)) {
      this.tap.routes.set(`/pool/agent/${name}`, `${server.url}/agent/${name}`);
    }
    return server;
  }

  async startEve(name: App): Promise<RunningEve & { readonly client: Client }> {
    const app = await startEveApp(join(this.#dir, name), {
      stateDir: await mkdtemp(join(this.#dir, "sessions-")),
      env: {
        TOOLPOOL_TOKEN: this.token,
        PROBE_PASSWORD: this.token,
        PROBE_MODEL_URL: this.model.url,
      },
    });
    this.#eves.add(app);
    const auth = { basic: { username: "probe", password: this.token } };
    return {
      ...app,
      client: new Client({ baseUrl: app.url, auth }),
      // Asked politely, eve waits five to ten seconds for its open streams. Nothing here is kept.
      async [Symbol.asyncDispose]() {
        await app.stop("SIGKILL");
      },
    };
  }

  async #writeConfig(config: object, embeddingModelFile: string | undefined): Promise<string> {
    if (!embeddingModelFile) return this.#writeJson("toolpool.json", config);
    const file = join(this.#dir, "installed/toolpool.config.ts");
    // The longest wait, so that no search is measured without the model.
    const source = `import embeddingModel from ${JSON.stringify(pathToFileURL(embeddingModelFile))};
      export default { ...${JSON.stringify(config)}, search: { embeddingModel, timeoutMs: 240_000 } };`;
    await writeFile(file, source);
    return file;
  }

  async #writeJson(name: string, value: object): Promise<string> {
    const file = join(this.#dir, name);
    await writeFile(file, JSON.stringify(value));
    return file;
  }
}
