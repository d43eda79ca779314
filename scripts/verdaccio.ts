import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, startNode } from "@fixtures/harness";
import { installTools } from "./test-apps.ts";

export interface Registry extends AsyncDisposable {
  /** With a slash at its end. */
  readonly url: string;
  /** Publishing needs it. */
  readonly token: string;
  tarballOf(name: string, version: string): string;
}

/** An npm registry on loopback. It has no uplink, so it passes nothing on. */
export async function startVerdaccio(dir: string): Promise<Registry> {
  mkdirSync(dir);
  const modules = await installTools(dir, "verdaccio@6.10.4");
  const address = `127.0.0.1:${await freePort()}`;
  const config = {
    storage: "storage",
    listen: address,
    web: { enable: false },
    auth: { htpasswd: { file: "htpasswd" } },
    packages: { "@toolpool/*": { access: "$all", publish: "$authenticated" } },
    max_body_size: "50mb",
  };
  // JSON is YAML.
  writeFileSync(join(dir, "config.yaml"), JSON.stringify(config));
  const bin = join(modules, "verdaccio/bin/verdaccio");
  const server = startNode([bin, "--config", "config.yaml"], { cwd: dir });
  await server.waitFor(/http address/);

  const url = `http://${address}/`;
  const signUp = await fetch(`${url}-/user/org.couchdb.user:test`, {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name: "test", password: "test-password" }),
  });
  const { token } = (await signUp.json()) as { token: string };
  return {
    url,
    token,
    tarballOf: (name, version) =>
      join(dir, "storage", name, `${name.split("/")[1]}-${version}.tgz`),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
