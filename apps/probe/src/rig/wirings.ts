import type { ServiceCatalog } from "@fixtures/services/catalog";

/** How an eve app reaches its tools: a named pool, a pool selector, or the services themselves. */
export type Wiring = "fixed" | "selected" | "direct";

export const POOL = "main";
export const GUIDANCE_CLIENT = "probe-guidance";

/** The files that an author would write under `agent/`, by path. */
export function agentFiles(
  wiring: Wiring,
  tapUrl: string,
  services: readonly Omit<ServiceCatalog, "tools">[],
): [path: string, source: string][] {
  if (wiring === "direct") {
    return services.map(({ name, description }) => [
      `connections/${name}.ts`,
      `import { defineMcpClientConnection } from "eve/connections";
       export default defineMcpClientConnection(${JSON.stringify({ url: `${tapUrl}/direct/${name}`, description })});`,
    ]);
  }
  const options = {
    url: `${tapUrl}/pool`,
    description: "Billing, CRM, support, source code and stock.",
    gateWrites: true,
    clientName: GUIDANCE_CLIENT,
    // The worst case. With a cache in front, "once per turn" could not fail.
    ttlMs: 0,
    // So that a loaded machine does not pass for a server with no guidance.
    timeoutMs: 60_000,
  };
  const pool = `${wiring === "selected" ? "() => " : ""}"${POOL}"`;
  const reexport = (part: string) =>
    `import { pool } from "../lib/pool.ts"; export default pool.${part};`;
  return [
    [
      "lib/pool.ts",
      `import { definePool } from "@toolpool/connections";
       export const pool = definePool({ ...${JSON.stringify(options)}, pool: ${pool} });`,
    ],
    ["connections/pool.ts", reexport("connection")],
    ["instructions/pool.ts", reexport("instructions")],
  ];
}
