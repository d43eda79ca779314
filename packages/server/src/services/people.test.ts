import { sha256 } from "@fixtures/harness";
import { type ServiceSpec, tool } from "@fixtures/services";
import { describe, expect, test, vi } from "vitest";
import {
  answerIn,
  codeOf,
  onMethod,
  post,
  principal,
  reply,
  serve,
  service,
  TOKEN,
} from "../../test/setup.ts";

const encoded = (value: unknown) => Buffer.from(JSON.stringify(value)).toString("base64url");
const agent = (token: string, users?: boolean | string) => ({
  tokenSha256: [sha256(token)],
  users,
});
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** A pool with a service "notes" on each person's own token, and a shared one, "wiki". */
async function company({ pool = {}, limits = {}, spec = {} as Partial<ServiceSpec> } = {}) {
  const signedIn = new Set(["ada", "bob"]);
  const auth = {
    principalType: "user",
    async getToken({ principal }: any) {
      if (signedIn.has(principal.id)) return { token: `token-of-${principal.id}` };
      throw Object.assign(new Error("no grant"), { name: "ConnectionAuthorizationRequiredError" });
    },
  };
  const whoami = (_args: object, { token }: any) => ({ who: token?.slice("token-of-".length) });
  const tools = [
    tool("whoami", { readOnly: true, run: whoami }),
    tool("dump", { readOnly: true, run: () => ({ text: "x".repeat(50_000) }) }),
    tool("add", { run: whoami }),
  ];
  const notes = await service({ tools, ...spec });
  const wiki = await service({ sdk: "v1", tools: [tool("find", { readOnly: true })] });
  const agents = {
    tester: agent(TOKEN, "staff"),
    colleague: agent("colleague", "staff"),
    outsider: agent("outsider", true),
    untrusted: agent("untrusted"),
  };
  const running = await serve(
    { notes: { url: notes.url, auth, description: "Meeting notes." }, wiki: { url: wiki.url } },
    { agents: Object.keys(agents), ...pool },
    { agents, limits },
  );
  const ask = async (headers: object, method: string, params = {}) =>
    (await answerIn(post(running.url, method, params, headers))).result;
  const as = (headers: object) => ({
    call: (name: string, args = {}) => ask(headers, "tools/call", { name, arguments: args }),
    names: async () => (await ask(headers, "tools/list")).tools.map(({ name }: any) => name),
    guidance: async () => (await ask(headers, "server/discover")).instructions,
  });
  const [ada, bob, eli] = [as(principal("ada")), as(principal("bob")), as(principal("eli"))];
  return { ...running, notes, wiki, tools, signedIn, as, ada, bob, eli };
}

test("each call runs on its person's token, and the audit line names them", async () => {
  const { ada, bob, log } = await company();
  const results = await Promise.all([ada, bob, ada, bob].map((one) => one.call("notes__whoami")));
  expect(results.map((result) => result.structuredContent.who)).toEqual([
    "ada",
    "bob",
    "ada",
    "bob",
  ]);
  expect(log).toContainEqual(
    expect.objectContaining({ message: "call", person: "bob", issuer: "sso" }),
  );
});

test.each<[string, object]>([
  ["no header", {}],
  ["a schedule", principal("ada", { principalType: "runtime" })],
  ["an agent that may not say who asks", { ...principal("ada"), ...bearer("untrusted") }],
  ["such an agent's broken header", { "eve-forwarded-principal": "?", ...bearer("untrusted") }],
])("%s is nobody, and keeps the shared services", async (_name, headers) => {
  const { as, notes } = await company();
  const nobody = as(headers);
  expect(codeOf(await nobody.call("notes__whoami"))).toBe("principal_required");
  expect(codeOf(await nobody.call("wiki__find"))).toBe("no error");
  expect(notes.requests).toEqual([]);
});

test.each(["?", encoded({}), encoded({ current: { principalType: "user", principalId: "" } })])(
  "the header %s from a trusted agent is refused",
  async (header) => {
    const { url } = await company();
    const response = await post(url, "tools/list", {}, { "eve-forwarded-principal": header });
    expect([response.status, (await answerIn(response)).error.data.code]).toEqual([
      400,
      "invalid_principal",
    ]);
  },
);

describe("before a sign-in", () => {
  test("a meta pool has the same guidance as after it, and a pinned tool's call starts it", async () => {
    const { ada, eli } = await company({ pool: { surface: "meta", pinned: ["notes__whoami"] } });
    expect(await eli.guidance()).toBe(await ada.guidance());
    expect(await ada.names()).toContain("notes__whoami");
    expect(await eli.names()).not.toContain("notes__whoami");
    expect(codeOf(await eli.call("notes__whoami"))).toBe("sign_in_required");
  });

  test("the model is shown a tool that starts it, and the same call then succeeds", async () => {
    const { eli, signedIn } = await company({ pool: { tools: { allow: ["notes__who*"] } } });
    expect(await eli.names()).toEqual(["notes__sign_in", "read_result"]);
    expect((await eli.call("notes__sign_in"))._meta).toMatchObject({
      "toolpool/error": { code: "sign_in_required", service: "notes" },
      "mcp/www_authenticate": [expect.stringContaining("Bearer")],
    });
    signedIn.add("eli");
    expect(codeOf(await eli.call("notes__sign_in"))).toBe("no error");
    expect(await eli.names()).toEqual(["notes__whoami", "read_result"]);
  });

  test("search finds that tool by the service's description", async () => {
    const { eli } = await company({ pool: { surface: "meta" } });
    expect((await eli.call("search_tools", { query: "meeting" })).structuredContent).toMatchObject({
      tools: [{ name: "notes__sign_in" }],
      needsSignIn: ["notes"],
    });
  });

  test("a write leaves its key free", async () => {
    const { eli, signedIn, notes } = await company();
    const add = async () => codeOf(await eli.call("notes__write__add", { _callId: "k" }));
    expect(await add()).toBe("sign_in_required");
    signedIn.add("eli");
    expect([await add(), await add(), notes.count("tools/call")]).toEqual([
      "no error",
      "no error",
      1,
    ]);
  });

  test("a program pauses for it only while it has written nothing", async () => {
    const { eli, wiki, server, config } = await company({ pool: { code: "write" } });
    const blog = await service({ tools: [tool("post")] });
    const main = { ...config.pools.main, servers: ["notes", "blog"] };
    await server.reload({
      ...config,
      mcpServers: { ...config.mcpServers, wiki: { url: wiki.url }, blog: { url: blog.url } },
      pools: { main },
    });
    const read = "await tools.notes__whoami()";
    const both = `await tools.blog__write__post(); ${read}`;
    expect(codeOf(await eli.call("execute_code", { code: read }))).toBe("sign_in_required");
    const declared = { code: both, tools: ["blog__write__post", "notes__whoami"] };
    expect(codeOf(await eli.call("execute_code", declared))).toBe("sign_in_required");
    expect(blog.count("tools/call")).toBe(0);
    const late = await eli.call("execute_code", { code: both });
    expect([codeOf(late), late._meta["mcp/www_authenticate"]]).toEqual([
      "program_error",
      undefined,
    ]);
  });
});

test("a grant that has ended takes its listing and its calls with it", async () => {
  const { ada, signedIn } = await company();
  expect(await ada.names()).toContain("notes__whoami");
  signedIn.delete("ada");
  expect(codeOf(await ada.call("notes__whoami"))).toBe("sign_in_required");
  expect(await ada.names()).toEqual(["notes__sign_in", "wiki__find", "read_result"]);
});

test("a listing and instructions are their person's alone", async () => {
  const intercept: ServiceSpec["intercept"] = async ({ method, id, headers }, serveIt) => {
    const who = headers.authorization?.split("-").at(-1);
    if (method === "tools/list") return reply(id, { tools: [tool(`of_${who}`).definition] });
    if (method !== "server/discover") return undefined;
    return reply(id, { ...(await answerIn(serveIt())).result, instructions: `Hello ${who}.` });
  };
  const { ada, bob, eli } = await company({ spec: { intercept } });
  expect([await ada.names(), await ada.guidance()].join()).toMatch(/of_ada.*Hello ada/s);
  const others = [await bob.names(), await bob.guidance(), await eli.names(), await eli.guidance()];
  expect(others.join()).toMatch(/of_bob.*Hello bob/s);
  expect(others.join()).not.toContain("ada");
  expect(codeOf(await bob.call("notes__write__of_ada"))).toBe("unknown_tool");
});

test("pages and write keys belong to one person", async () => {
  const { ada, bob, as } = await company();
  const { resultId: id } = (await ada.call("notes__dump")).structuredContent;
  const readers = [ada, bob, as({}), as(principal("ada", { issuer: "elsewhere" }))];
  const codes = await Promise.all(
    readers.map(async (one) => codeOf(await one.call("read_result", { id }))),
  );
  expect(codes).toEqual(["no error", ...Array(3).fill("result_not_found")]);
  for (const [person, who] of [
    [ada, "ada"],
    [bob, "bob"],
  ] as const) {
    expect((await person.call("notes__write__add", { _callId: "k" })).structuredContent).toEqual({
      who,
    });
  }
});

test("a person has a session through each agent, whatever its users", async () => {
  const { ada, as, server } = await company();
  await ada.call("notes__whoami");
  await as({ ...principal("ada"), ...bearer("colleague") }).call("notes__whoami");
  expect(server.status().services.notes).toMatchObject({ state: "per_user", sessions: 2 });
  await as({ ...principal("ada"), ...bearer("outsider") }).call("notes__whoami");
  expect(server.status().services.notes?.sessions).toBe(3);
});

test("a shared service that keeps sessions has one for each person", async () => {
  const { ada, bob, as, wiki } = await company();
  for (const one of [ada, bob, as({}), ada]) await one.call("wiki__find");
  const ids = wiki.requests
    .filter((r) => r.method === "tools/call")
    .map((r) => r.headers["mcp-session-id"]);
  expect([new Set(ids).size, ids[3]]).toEqual([3, ids[0]]);
});

test("a session that gives way to another is closed, and opened again", async () => {
  const { ada, bob, notes } = await company({ limits: { maxSessions: 1 }, spec: { sdk: "v1" } });
  await ada.call("notes__whoami");
  await bob.call("notes__whoami");
  const goodbyes = () => notes.requests.filter(({ httpMethod }) => httpMethod === "DELETE");
  await expect.poll(() => goodbyes()[0]?.headers.authorization).toBe("Bearer token-of-ada");
  expect((await ada.call("notes__whoami")).structuredContent).toMatchObject({ who: "ada" });
});

test("an idle session is let go if it has only listed, and kept if it has taken a call", async () => {
  const { ada, bob, server } = await company({
    limits: { sessionIdleMs: 200 },
    spec: { sdk: "v1" },
  });
  await ada.call("notes__whoami");
  await bob.names();
  await expect.poll(() => server.status().services.notes?.sessions).toBe(1);
  expect((await ada.call("notes__whoami")).structuredContent).toEqual({ who: "ada" });
});

test("when a service's sessions are full, the agent that holds the most gives one up", async () => {
  const { as, ada, notes, signedIn } = await company({
    limits: { maxSessions: 3 },
    spec: { sdk: "v1" },
  });
  await ada.call("notes__whoami");
  for (const id of ["p1", "p2", "p3", "p4"]) {
    signedIn.add(id);
    await as({ ...principal(id), ...bearer("outsider") }).call("notes__whoami");
  }
  const closed = () =>
    notes.requests
      .filter(({ httpMethod }) => httpMethod === "DELETE")
      .map(({ headers }) => headers.authorization);
  await expect.poll(closed).toEqual(["Bearer token-of-p1", "Bearer token-of-p2"]);
});

test("a person gets a quarter of the agent's rate, and their refusals cost it nothing", async () => {
  const { url } = await company({ limits: { requestsPerMinute: 8 } });
  async function admitted(headers: object) {
    const ask = () => post(url, "tools/call", { name: "wiki__find" }, headers);
    const responses = await Promise.all(Array.from({ length: 10 }, ask));
    return responses.filter(({ status }) => status !== 429).length;
  }
  expect(await admitted(principal("ada"))).toBe(2);
  expect(await admitted(principal("bob"))).toBe(2);
  expect(await admitted({})).toBe(4);
  expect(await admitted(principal("eli"))).toBe(0);
  expect(await admitted(bearer("untrusted"))).toBe(8);
});

test("a change that some people hear of holds for those who have no stream", async () => {
  const { as, signedIn, notes, tools } = await company();
  const people = Array.from({ length: 66 }, (_, n) =>
    as(principal([...signedIn.add(`p${n}`)].at(-1) ?? "")),
  );
  for (const person of people) await person.names();
  expect(notes.count("subscriptions/listen")).toBe(64);
  await as({ ...principal("ada"), ...bearer("outsider") }).names();
  expect(notes.count("subscriptions/listen"), "another agent's share").toBe(65);
  const run = vi.fn(() => ({}));
  tools[0] = tool("whoami", { run });
  notes.announceChange();
  await expect.poll(() => people[0]?.names()).toContain("notes__write__whoami");
  expect(codeOf(await people[65]?.call("notes__whoami"))).toBe("tool_changed");
  expect(run).not.toHaveBeenCalled();
});

test("one person's failing listing leaves the others theirs", async () => {
  const intercept = onMethod("tools/list", ({ headers }) =>
    headers.authorization.endsWith("bob") ? new Response(null, { status: 500 }) : undefined,
  );
  const { ada, bob } = await company({ spec: { intercept } });
  expect(await bob.names()).not.toContain("notes__whoami");
  expect(codeOf(await ada.call("notes__whoami"))).toBe("no error");
});

test("a cookie that a shared service gave one person is not sent for the next", async () => {
  let given = 0;
  const intercept: ServiceSpec["intercept"] = async ({ headers, method }, serveIt) => {
    if (headers.cookie || method === "subscriptions/listen") return undefined;
    const { body, status, headers: own } = await serveIt();
    return new Response(body, { status, headers: [...own, ["set-cookie", `session=${++given}`]] });
  };
  const crm = await service({ tools: [tool("find", { readOnly: true })], intercept });
  const { url } = await serve(
    { crm: { url: crm.url } },
    {},
    { agents: { tester: agent(TOKEN, true) } },
  );
  for (const id of ["ada", "bob"])
    await post(url, "tools/call", { name: "crm__find" }, principal(id));
  const calls = crm.requests.filter(({ method }) => method === "tools/call");
  expect(new Set(calls.map(({ headers }) => headers.cookie)).size).toBe(2);
});
