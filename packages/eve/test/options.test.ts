import { createPoolServer } from "@toolpool/server";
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

test("pins go to the pool", () => {
  const { pools } = plan({ mcpServers, pinned: ["crm__find"] }).config;
  expect(pools.assistant?.pinned).toEqual(["crm__find"]);
});

test("no restriction of a config is lost on the way to the server", () => {
  const planned = plan({
    config: {
      mcpServers,
      pools: { desk: { ...config.pools.desk, tools: { allow: ["crm__*"], block: ["crm__a"] } } },
      agents: { support: { users: false, disabled: true } },
      limits: { requestsPerMinute: 5 },
    },
    tools: { block: ["crm__b"] },
    limits: { maxProgramCalls: 1 },
  }).config;
  expect(planned.pools.desk?.tools).toEqual({ allow: ["crm__*"], block: ["crm__a", "crm__b"] });
  expect(planned.limits).toEqual({ requestsPerMinute: 5, maxProgramCalls: 1 });
  expect(planned.agents.support?.users).toBe(false);
  expect(() => createPoolServer(planned)).toThrow(/agents\.support\.disabled: Unknown key/);
});

test.for([{ disabled: true }, { enabled: false }])("a service with %j is left out", async (off) => {
  const crm = { url: "${UNSET}", signIn: { per: "user" }, ...off };
  const planned = plan({ mcpServers: { crm } });
  const server = createPoolServer(planned.config);
  expect([planned.hasSignIn, server.status().services]).toEqual([false, {}]);
  await server.close();
});

test("a function that needs approval is refused where nobody would be asked", () => {
  const functions = { own: { wipe: { needsApproval: true, execute() {} } } };
  expect(plan({ functions }).pool).toBe("assistant");
  expect(() => plan({ functions, gateWrites: false })).toThrow(/own\.wipe has "needsApproval"/);
});

test("it serves pages only where a person signs in", () => {
  const paths = (options: object) => mount(options).signIn.routes.map(({ path }) => path);
  expect(paths({ mcpServers })).toEqual(["/eve/v1/toolpool/no-sign-in"]);
  expect(paths({ pool: "assistant" })).toEqual(["/eve/v1/toolpool/no-sign-in"]);
  const personal = paths({ mcpServers: { crm: { ...mcpServers.crm, signIn: { per: "user" } } } });
  expect(personal).toHaveLength(5);
  expect(personal.filter((path) => !path.startsWith("/eve/v1/toolpool/sign-in"))).toEqual([]);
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
