import { randomUUID } from "node:crypto";
import * as sandbox from "@toolpool/sandbox";
import * as redis from "@toolpool/store-redis";
import { expect, test } from "vitest";
import { answerIn, codeOf, post, serve, service, tools } from "./setup.ts";

const url = process.env.TOOLPOOL_TEST_REDIS_URL;

/** The recipe in docs/deploying.md, with a new server for each request. */
function asFunction(crmUrl: string, packages: object, rest: object = {}) {
  const options = { basePath: "/api/pools", ephemeral: true, packages };
  return async (name: string, args: object) => {
    const pool = await serve(
      { crm: { url: crmUrl } },
      { surface: "meta", code: "read" },
      { options, ...rest },
    );
    const { result } = await answerIn(
      post(`${pool.url}/api/pools`, "tools/call", { name, arguments: args }),
    );
    await pool.server.close();
    return { ...result, log: pool.log };
  };
}

test.skipIf(!url)(
  "with Redis, each cold start has the catalogs and write keys of the last",
  async () => {
    const crm = await service({ tools: tools() });
    const call = asFunction(
      crm.url,
      { sandbox, redis },
      { store: { redis: url, prefix: randomUUID() } },
    );
    const program = await call("execute_code", { code: "return tools.crm__find({})" });
    expect(program.structuredContent).toEqual({ result: { ran: "find" } });

    crm.requests.length = 0;
    expect((await call("search_tools", { query: "update" })).content[0].text).toContain(
      "crm__write__update",
    );
    expect(crm.requests).toEqual([]);

    const write = { name: "crm__write__update", arguments: {}, _callId: "one" };
    expect(
      [await call("call_write_tool", write), await call("call_write_tool", write)].map(codeOf),
    ).toEqual(["no error", "no error"]);
    expect(crm.requests.filter(({ method }) => method === "tools/call")).toHaveLength(1);
  },
);

test("an engine that cannot start tells the model that nothing ran, and logs the cause", async () => {
  const crm = await service({ tools: tools() });
  const threads = process.getBuiltinModule("node:worker_threads");
  const { syncBuiltinESMExports } = process.getBuiltinModule("node:module");
  const { Worker } = threads;
  // As on a host that allows no threads.
  Object.assign(threads, {
    Worker: function refuse() {
      throw Object.assign(new Error("No threads here"), { code: "ERR_ACCESS_DENIED" });
    },
  });
  syncBuiltinESMExports();
  try {
    const { content, log } = await asFunction(crm.url, { sandbox })("execute_code", { code: "1" });
    expect(content[0].text).toContain("The engine could not start (ERR_ACCESS_DENIED)");
    expect(JSON.stringify(log)).toContain("No threads here");
  } finally {
    Object.assign(threads, { Worker });
    syncBuiltinESMExports();
  }
});
