// Rules and filters, as they judge the answers of a real pool. What needs a pause is in fixtures/approval-agent.
import { sha256 } from "@fixtures/harness";
import { fail, startEndpoint, startService, tool } from "@fixtures/services";
import { approvalRules } from "@toolpool/approval";
import { createPoolServer } from "@toolpool/server";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { poolConnection, poolTools } from "../src/index.ts";
import { user } from "./evaluate.ts";
import { decide, offered, sessionOf } from "./run-tools.ts";

const running = new AsyncDisposableStack();
const TOKEN = "marked-token-of-the-app";
let pools: Awaited<ReturnType<typeof startEndpoint>>;
let crm: Awaited<ReturnType<typeof startService>>;
let isCheckDown: boolean;

beforeAll(async () => {
  const salary = { id: z.int().optional(), zip: z.string().optional() };
  const tools = [
    tool("get_salary", { readOnly: true, input: salary }),
    tool("list", { readOnly: true }),
    tool("files.purge", { input: { env: z.string().default("live") } }),
    tool("save"),
    tool("request"),
  ];
  crm = running.use(await startService({ tools }));
  const operation = (operationId: string) => ({ operationId, responses: {} });
  const paths = { "/repos": { delete: operation("repos/delete"), post: operation("repos/add") } };
  const common = { servers: ["crm", "git"], agents: ["app"], code: "write" } as const;
  const server = createPoolServer({
    mcpServers: { crm: { url: crm.url, toolSettings: { request: { readWhen: () => true } } } },
    apis: { git: { openapi: { openapi: "3.1.0", paths }, baseUrl: crm.url } },
    pools: {
      meta: common,
      pinned: { ...common, pinned: ["crm__get_salary", "crm__save"] },
      native: { ...common, surface: "native" },
      plain: { ...common, servers: ["crm"], names: "plain" },
    },
    agents: { app: { tokenSha256: [sha256(TOKEN)] } },
  });
  running.defer(server.close);
  pools = running.use(
    await startEndpoint(({ params }: any, request) =>
      isCheckDown && params?.name === "toolpool.check" ? fail(502) : server.fetch(request),
    ),
  );
});
beforeEach(() => {
  isCheckDown = false;
});
afterAll(() => running.disposeAsync());

const DENIED = { type: "denied", reason: "No." };
const refused = (code: string) => ({ type: "denied", reason: expect.stringMatching(`^${code}:`) });
const denying = (conditions: object) => ({
  approval: approvalRules([{ ...conditions, action: "deny", reason: "No." }]),
});
const optionsFor = (pool: string) => ({ url: pools.url, pool, getToken: () => TOKEN });
type Call = [listed: string, input: object];
const read = (name: string, args = {}): Call => ["call_tool", { name, arguments: args }];
const write = (name: string, args = {}): Call => ["call_write_tool", { name, arguments: args }];
const program = (tools?: string[]): Call => ["execute_code", { code: "1", tools }];
const readProgram = (tools?: string[]): Call => ["execute_read_code", { code: "1", tools }];

async function published(query: string, pool = "meta") {
  const { call } = await offered(poolTools(optionsFor(pool)));
  return (await call("pool__search_tools", { query })).tools[0].name;
}

test.each([{ block: ["crm__save"] }, { allow: ["crm__get_salary"] }])(
  "the filter %j hides a pinned tool",
  async (tools) => {
    const { names } = await offered(poolTools({ ...optionsFor("pinned"), tools }));
    expect(names.filter((name) => name.includes("crm"))).toEqual(["pool__crm__get_salary"]);
  },
);

describe.each(["poolTools", "poolConnection", "poolConnection in an extension"])("%s", (way) => {
  async function judge(options: object, [listed, toolInput]: Call, pool = "meta") {
    const all = { ...optionsFor(pool), description: "Tools.", ...options };
    const tools = await offered(poolTools(all));
    if (way === "poolTools") return tools.decide(`pool__${listed}`, toolInput);
    const toolName = `${way === "poolConnection" ? "" : "mount__"}pool__${listed}`;
    const toolAnnotations = { readOnlyHint: /call_tool|read_code/.test(listed) };
    return decide(poolConnection(all), toolName, { toolInput, toolAnnotations });
  }

  test.each([false, true])(
    "a deny holds for both forms of a tool with readWhen (check down: %s)",
    async (isDown) => {
      isCheckDown = isDown;
      const rule = denying({ tool: "request" });
      expect(await judge(rule, read("crm__request"))).toMatchObject({ type: "denied" });
      expect(await judge(rule, write("crm__write__request"))).toMatchObject({ type: "denied" });
      expect(await judge(rule, read("request_read"), "plain")).toMatchObject({ type: "denied" });
    },
  );

  test.each(["repos/delete", "git__repos/delete", "git.repos_delete", "DELETE /repos", "git__*e"])(
    "denies an operation by the name %s",
    async (tool) => {
      const name = "git__write__repos_delete";
      expect(await judge(denying({ tool }), write(name))).toEqual(DENIED);
      expect(await judge(denying({ tool }), program([name]))).toEqual(DENIED);
      expect(await judge(denying({ tool }), [name, {}], "native")).toEqual(DENIED);
      expect(await judge(denying({ tool }), write("git__write__repos_add"))).toBe("user-approval");
    },
  );

  test("judges a pinned tool as itself", async () => {
    const save: Call = ["crm__write__save", {}];
    expect(await judge({}, save, "pinned")).toBe("user-approval");
    expect(await judge(denying({ tool: "save" }), save, "pinned")).toEqual(DENIED);
    const salary: Call = ["crm__get_salary", {}];
    expect(await judge(denying({ tool: "crm__get_*" }), salary, "pinned")).toEqual(DENIED);
  });

  test.each(["meta", "plain"])(
    "knows a renamed tool's own name and service, in %s",
    async (pool) => {
      const call = write(await published("purge", pool));
      const tool = "crm__files.purge";
      expect(await judge(denying({ tool }), call, pool)).toEqual(DENIED);
      const approval = approvalRules([{ tool, action: "allow" }]);
      expect(await judge({ approval }, call, pool)).toBe("approved");
    },
  );

  test("judges the hints of the tool in a wrapper or a program", async () => {
    const rules = denying({ annotations: { readOnlyHint: false, idempotentHint: true } });
    expect(await judge(rules, write("git__write__repos_delete"))).toEqual(DENIED);
    expect(await judge(rules, program(["git__write__repos_delete"]))).toEqual(DENIED);
    expect(await judge(rules, write("git__write__repos_add"))).toBe("user-approval");
  });

  test("judges a read as a read, whichever way it is sent and named", async () => {
    const reads = denying({ tool: "get_*", annotations: { readOnlyHint: true } });
    expect(await judge(reads, write("get_salary"), "plain")).toEqual(DENIED);
    expect(await judge(reads, program(["list"]), "plain")).toBe("not-applicable");
    const saving: Call = ["execute_code", { code: "tools.save({})", tools: ["list", "save"] }];
    expect(await judge(reads, saving, "plain")).toBe("user-approval");
  });

  test("judges the arguments that the service will get", async () => {
    const rules = denying({ input: z.object({ id: z.literal(42), zip: z.string() }) });
    const salary = (id: string) => read("crm__get_salary", { id, zip: "90210" });
    expect(await judge(rules, salary("42"))).toEqual(DENIED);
    expect(await judge(rules, salary("41"))).toBe("not-applicable");

    const live = denying({ input: ({ env }: any) => env === "live" });
    const purge = await published("purge");
    expect(await judge(live, write(purge))).toEqual(DENIED);
    expect(await judge(live, write(purge, { env: "test" }))).toBe("user-approval");
  });

  test("asks about a program that might make a read which a rule asks about", async () => {
    const approval = approvalRules([{ tool: "get_salary", action: "ask" }]);
    expect(await judge({ approval }, readProgram())).toBe("user-approval");
    expect(await judge({ approval }, readProgram(["crm__get_salary"]))).toBe("user-approval");
    expect(await judge({ approval }, readProgram(["crm__list"]))).toBe("not-applicable");
  });

  test("takes a rule that restricts to match while the pool cannot be asked", async () => {
    isCheckDown = true;
    const list = read("crm__list");
    expect(await judge(denying({ tool: "save" }), list)).toEqual(refused("check_failed"));
    const approval = approvalRules([{ tool: "get_salary", action: "ask" }]);
    expect(await judge({ approval }, list)).toBe("user-approval");
    expect(await judge({}, list)).toBe("not-applicable");
    expect(await judge({}, write("crm__write__save"))).toBe("user-approval");
  });

  test("asks nobody about a call that the pool refuses", async () => {
    const { reason } = await judge({}, write("crm__write__shave"));
    expect(reason).toMatch(/^unknown_tool: .*crm__write__save/);
  });

  test.each([
    { block: ["crm__get_salary", "crm__write__save"] },
    { block: ["get_salary", "crm__write__*"] },
    { allow: ["call_tool", "call_write_tool", "execute_code", "crm__list"] },
  ])("holds wrappers and programs to the filter %j", async (tools) => {
    const options = { tools, gateWrites: false };
    for (const call of [read("crm__get_salary"), write("crm__write__save")]) {
      expect(await judge(options, call)).toEqual(refused("tool_blocked"));
    }
    expect(await judge(options, program(["crm__get_salary"]))).toEqual(refused("tool_blocked"));
    expect(await judge(options, program())).toEqual(refused("tools_not_declared"));
    expect(await judge(options, read("crm__list"))).toBe("not-applicable");
  });
});

test("a filter of the pool's own tools leaves the services' alone, and the reverse", async () => {
  const own = await offered(poolTools({ ...optionsFor("meta"), tools: { allow: ["call_tool"] } }));
  expect(own.names).toEqual(["pool__call_tool"]);
  expect(await own.decide("pool__call_tool", { name: "crm__list" })).toBe("not-applicable");
  const one = await offered(poolTools({ ...optionsFor("meta"), tools: { allow: ["crm__list"] } }));
  expect(one.names).toContain("pool__call_tool");
  expect(one.names).not.toContain("pool__execute_code");
});

test("a connection's list of services' tools leaves eve the tools that call them", async () => {
  const options = { ...optionsFor("meta"), description: "Tools.", tools: { allow: ["crm__list"] } };
  const connection: any = poolConnection(options);
  expect(connection.tools.allow).toContain("call_tool");
  expect(connection.tools.allow).not.toContain("execute_code");
  const toolInput = { name: "crm__get_salary" };
  expect(await decide(connection, "pool__call_tool", { toolInput })).toMatchObject({
    type: "denied",
  });
});

test.each([[["crm__save"]], [["crm__save", "read_result"]], [["call_tool"]], [[]]])(
  "a connection and poolTools show the same of a pool for the list %j",
  async (allow) => {
    for (const pool of ["meta", "native"] as const) {
      const options = { ...optionsFor(pool), tools: { allow } };
      const { tools }: any = poolConnection({ ...options, description: "Tools." });
      const all = await offered(poolTools(optionsFor(pool)));
      const listed = all.names.filter((name) => tools.allow.includes(name.replace("pool__", "")));
      expect(listed).toEqual((await offered(poolTools(options))).names);
    }
  },
);

describe("the owner and the write key", () => {
  async function sentBy(options: object, endpoint: any, name: string, session: object) {
    const { call } = await offered(poolTools(options), session);
    await call(name, name === "pool__call_tool" ? { name: "crm__list" } : {});
    const { headers, params } = endpoint.requests.findLast((r: any) => r.method === "tools/call");
    return [headers["toolpool-owner"], headers["toolpool-conversation"], params.arguments._callId];
  }
  const toPool = (caller: object | null, sessionId: string) =>
    sentBy(optionsFor("meta"), pools, "pool__call_tool", { caller, sessionId });

  test("go to a pool, by caller, or by conversation for an anonymous one", async () => {
    const [ann, first, key] = await toPool(user("ann"), "one");
    const [again, second] = await toPool(user("ann"), "two");
    const others = [user("bob"), user("ann", "https://other.test"), null];
    const owners = [ann, (await toPool(null, "two"))[0]];
    for (const caller of others) owners.push((await toPool(caller, "one"))[0]);
    expect([again, new Set(owners).size, key]).toEqual([ann, 5, expect.stringMatching(/^eve1-/)]);
    expect(first).not.toBe(second);
  });

  test("go to no other endpoint", async () => {
    expect(await sentBy({ url: crm.url }, crm, "pool__save", {})).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("are added to a connection once it has found a pool, and only then", async () => {
    const added = async (options: object) => {
      const connection: any = poolConnection({ ...options, description: "Tools." });
      await decide(connection, "pool__save", { toolAnnotations: { readOnlyHint: true } });
      const headers = await connection.headers({ session: sessionOf() });
      return Object.keys({ ...headers, ...connection.toolCall.providedArguments });
    };
    const owner = ["toolpool-owner", "toolpool-conversation", "toolpool-eve-connection"];
    const byUrl = { url: `${pools.url}/agent/meta?by-url`, getToken: () => TOKEN };
    expect(await added(byUrl)).toEqual([
      ...owner,
      "_callId",
      "_callDigest",
      "_callAge",
      "_callOrigin",
    ]);
    expect(await added({ ...byUrl, idempotentWrites: false })).toEqual([
      ...owner,
      "_callDigest",
      "_callAge",
      "_callOrigin",
    ]);
    expect(await added({ url: crm.url, pool: "as-connecta-has", getToken: () => "t" })).toEqual([]);
  });
});

test("a write tells the pool who approved it, and its service gets none of that", async () => {
  const { call } = await offered(poolTools(optionsFor("meta")));
  const approval = { responder: { principalId: "grace" } };
  await call("pool__call_write_tool", { name: "crm__write__save" }, { approval, callId: "c9" });
  expect(pools.requests.at(-1)?.params?.arguments).toMatchObject({
    _callOrigin: { conversation: "s1", callId: "c9", approver: "grace" },
  });
  expect(JSON.stringify(crm.requests)).not.toContain("grace");
});
