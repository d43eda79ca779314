import { expect, test, vi } from "vitest";
import { isEphemeral, publicUrlOf } from "../src/environment.ts";
import { localPool } from "../src/local-pool.ts";
import { mount } from "../src/mount.ts";
import { sortOptions } from "../src/options.ts";
import { planServer } from "../src/server-config.ts";

const HASH = "ab".repeat(32);
const mcpServers = { crm: { url: "https://crm.example.com/mcp" } };
const config = {
  mcpServers,
  pools: {
    desk: { servers: ["crm"], agents: ["support"] },
    admin: { servers: ["crm"], agents: ["ops"] },
  },
  agents: { support: { tokenSha256: ["${UNSET}"], users: "staff" }, ops: { tokenSha256: [HASH] } },
};
const plan = (options: any) => planServer(sortOptions(options), HASH);

test.for<[object, RegExp]>([
  [{ mcpServers, gateWrite: true }, /"gateWrite" is not an option/],
  [{ mcpServers, gateWrites: "yes" }, /"gateWrites" must be true or false/],
  [{ mcpServers, url: "https://pools.example.com" }, /Remove one of the two/],
  [{}, /Give the pool its services/],
  [config, /as "config"/],
  [{ config }, /which pool .* desk, admin/],
  [{ config, pool: () => "desk" }, /which agent .* support, ops/],
  [{ config, pool: "admin", agent: "support" }, /Add "support"/],
])("%j is refused at the mount", ([options, message]) => {
  expect(() => mount(options)).toThrow(message);
});

test("of an existing config, only this app's agent and its pools are served", () => {
  const planned = plan({ config, pool: () => "desk", agent: "support", readOnly: true }).config;
  expect(planned.pools).toEqual({ desk: { ...config.pools.desk, readOnly: true } });
  expect(planned.agents).toEqual({ support: { tokenSha256: [HASH], users: "staff" } });
});

test("it serves pages only where a person signs in", () => {
  const paths = (options: object) => mount(options).signIn.routes.map(({ path }) => path);
  expect(paths({ mcpServers })).toEqual(["/eve/v1/toolpool/sign-in"]);
  expect(paths({ pool: "assistant" })).toEqual(["/eve/v1/toolpool/sign-in"]);
  const personal = paths({ mcpServers: { crm: { ...mcpServers.crm, signIn: { per: "user" } } } });
  expect(personal).toHaveLength(4);
  expect(personal.filter((path) => !path.startsWith("/eve/v1/toolpool/sign-in/"))).toEqual([]);
});

test("a variable that is unset is named in the answer and, once, in the log", async () => {
  const logger = { info() {}, warn: vi.fn() };
  const planned = plan({ mcpServers: { crm: { url: "${NO_SUCH_URL}" } } }).config;
  const handle = localPool(() => planned, { logger });
  await handle(new Request("http://localhost/healthz"));
  expect(await (await handle(new Request("http://localhost/healthz"))).text()).toContain(
    "NO_SUCH_URL",
  );
  expect(logger.warn.mock.calls).toEqual([[{}, expect.stringContaining("NO_SUCH_URL")]]);
});

test("on Vercel the disk is not trusted, and links go to the deployment", ({ onTestFinished }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("VERCEL", "1");
  vi.stubEnv("VERCEL_URL", "app-123.vercel.app");
  expect(isEphemeral(true)).toBe(true);
  expect(publicUrlOf("/eve/v1/toolpool")).toBe("https://app-123.vercel.app/eve/v1/toolpool");
  vi.stubEnv("EVE_DEV", "1");
  expect([isEphemeral(false), publicUrlOf("/eve/v1/toolpool")]).toEqual([false, undefined]);
});
