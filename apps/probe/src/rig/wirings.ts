import type { ServiceCatalog } from "@fixtures/services/catalog";
import { type APPS, isDirect, type Surface } from "../report/schema.ts";

/** How an eve app reaches its tools: a named pool, a pool selector, or the services themselves. */
export type Wiring = "fixed" | "selected" | "direct";

/** What is built: one of eve's own set-ups, `poolTools`, or `poolConnection` by its wiring. */
export type App = (typeof APPS)[number];

export const POOL = "main";
export const GUIDANCE_CLIENT = "probe-guidance";

export function wiringsOf(surface: Surface): Wiring[] {
  if (isDirect(surface)) return ["direct"];
  return surface === "tools" ? ["fixed"] : ["fixed", "selected"];
}

export function appOf({ surface, wiring }: { surface: Surface; wiring: Wiring }): App {
  return surface === "tools" || isDirect(surface) ? surface : wiring;
}

/** The settings of the pool that a surface needs, under its name. */
export function poolOf(surface: Surface): Record<string, object> {
  const code = surface.endsWith("+code") ? "read" : false;
  return { [POOL]: { surface: surface.startsWith("native") ? "native" : "meta", code } };
}

/** The files that an author would write under `agent/`, by path. */
export function agentFiles(
  app: App,
  tapUrl: string,
  services: readonly Omit<ServiceCatalog, "tools">[],
): [path: string, source: string][] {
  if (isDirect(app)) return directFiles(app, tapUrl, services);
  const options = {
    url: `${tapUrl}/pool`,
    description: "Billing, CRM, support, source code and stock.",
    // The worst case. With a cache in front, "once per turn" could not fail.
    ttlMs: 0,
    // So that a loaded machine does not pass for a server with no guidance.
    timeoutMs: 60_000,
  };
  const pool = `${app === "selected" ? "() => " : ""}"${POOL}"`;
  const parts =
    app === "tools"
      ? { "tools/pool.ts": "calls.tools", "instructions/suggestions.ts": "calls.suggestions" }
      : { "connections/pool.ts": "calls.connection" };
  // Two definitions, so that the proxy can tell a request for guidance by its client's name.
  const definitions = `import { definePool } from "@toolpool/connections";
    const options = { ...${JSON.stringify(options)}, pool: ${pool} };
    export const calls = definePool(options);
    export const guidance = definePool({ ...options, clientName: "${GUIDANCE_CLIENT}" });`;
  const files = Object.entries({ ...parts, "instructions/pool.ts": "guidance.instructions" });
  return [
    ["lib/pool.ts", definitions],
    ...files.map(([path, part]): [string, string] => [
      path,
      `import * as pool from "../lib/pool.ts"; export default pool.${part};`,
    ]),
  ];
}

function directFiles(
  app: App,
  tapUrl: string,
  services: readonly Omit<ServiceCatalog, "tools">[],
): [path: string, source: string][] {
  const offloads = app.includes("offload");
  const files = services.map(({ name, description }): [string, string] => [
    `connections/${name}.ts`,
    `import { defineMcpClientConnection } from "eve/connections";
     import { offloadContent } from "eve/tools";
     export default defineMcpClientConnection({
       ...${JSON.stringify({ url: `${tapUrl}/direct/${name}`, description })},
       ${offloads ? "toolCall: { toModelOutput: offloadContent() }," : ""}
     });`,
  ]);
  // Each tool is paid for in every model call, so an app has only the one that it needs.
  if (app.endsWith("+code")) {
    const codeMode = `import { workflow } from "eve/tools/workflow";
      export default workflow({ mode: "execute", tools: true });`;
    files.push(["tools/workflow.ts", codeMode]);
  } else if (offloads) {
    files.push(["tools/bash.ts", `export { default } from "eve/tools/bash";`]);
  }
  return files;
}
