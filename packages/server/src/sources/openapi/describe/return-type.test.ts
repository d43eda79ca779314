import { expect, test } from "vitest";
import { serve } from "../../../../test/setup.ts";
import { compareLocks, createLock } from "../../../index.ts";
import { ReturnTypes } from "./return-type.ts";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const text = { type: "string" };
const fields = Array.from({ length: 60 }, (_, n) => [`field_${n}`, text]);
const schemas = {
  Pet: { properties: { id: { type: "integer" }, secret: { writeOnly: true } } },
  Dog: { allOf: [ref("Pet"), ref("Dog"), { properties: { tags: { items: text } } }] },
  Wide: { properties: { self_url: text, ...Object.fromEntries(fields) } },
  Tree: { properties: { id: text, children: { items: ref("Tree") } } },
  Nest: { items: ref("Nest") },
};
const replying = (schema: object) => ({ 200: { content: { "application/json": { schema } } } });

test.each([
  [replying({ type: "array", items: ref("Pet") }), /^\{ id: integer \}\[\]$/],
  [replying(ref("Dog")), /^\{ id: integer; tags: string\[\] \}$/],
  [replying({ oneOf: [{ type: "null" }, ref("Pet")] }), /^\{ id: integer \}$/],
  [{ 201: { schema: ref("Pet") } }, /^\{ id: integer \}$/],
  [
    replying({ properties: { total: text, items: { items: ref("Wide") } } }),
    /^\{ total; items: \{ field_0; .*; …\d+ more \}\[\] \}$/,
  ],
  [replying(ref("Nest")), /^unknown(?:\[\])+$/],
  [{ 204: {}, default: { schema: ref("Pet") } }, /^none$/],
  [replying(ref("Missing")), /^none$/],
])("the replies %j have the type %s", (responses, type) => {
  expect(new ReturnTypes({ components: { schemas } }).of({ responses })?.short ?? "none").toMatch(
    type,
  );
});

test.each([
  [ref("Pet"), /^none$/],
  [ref("Tree"), /^\{ id: string; children: object\[\] \}$/],
  [{ items: { oneOf: [ref("Pet"), text] } }, /^\(\{ id: integer \} \| string\)\[\]$/],
  [{ type: "object", additionalProperties: ref("Pet") }, /^\{ \[key\]: \{ id: integer \} \}$/],
  [
    { properties: Object.fromEntries(fields.map(([name]) => [name, ref("Wide")])) },
    /^\{ (?:field_\d+: object;? ){60}\}$/,
  ],
])("the schema %# has the full type %s", (schema, type) => {
  const types = new ReturnTypes({ components: { schemas } });
  expect(types.of({ responses: replying(schema) })?.full ?? "none").toMatch(type);
});

test("describe_tool has every field that a hit leaves out, unless a lock lacks them", async () => {
  const page = { properties: { data: { items: ref("Wide") } } };
  const get = { operationId: "rows", responses: replying(page) };
  const openapi = { openapi: "3.1.0", paths: { "/rows": { get } }, components: { schemas } };
  const apis = { shop: { openapi, baseUrl: "http://127.0.0.1:1" } };
  async function start(lock?: object) {
    const pool = { servers: ["shop"], surface: "meta" };
    const { connect, config } = await serve({}, pool, { apis, options: { lock } });
    const client = await connect();
    expect((await client.call("search_tools", { query: "rows" })).content[0].text).toContain(
      "more",
    );
    const described = await client.call("describe_tool", { name: "shop__rows" });
    return { config, signature: described.structuredContent.signature };
  }
  const { config, signature } = await start();
  expect(signature).toMatch(/: \{ data: \{ (?:field_\d+: string; ){60}self_url: string \}\[\] \}$/);

  const lock = await createLock(config, { logger: { info() {}, warn() {} } });
  expect((await start(lock)).signature).toBe(signature);
  const other = structuredClone(lock);
  delete other.services.shop?.fullReturns;
  expect((await start(other)).signature).not.toContain("field_59");
  expect(compareLocks(other, lock)).toMatchObject([{ tool: "rows", path: ["fullReturns"] }]);
});

test("a signature has it unless a lock lacks it, and such a lock still holds", async () => {
  const get = { operationId: "pet", deprecated: true, responses: replying(ref("Pet")) };
  const openapi = { openapi: "3.1.0", paths: { "/pet": { get } }, components: { schemas } };
  const apis = { shop: { openapi, baseUrl: "http://127.0.0.1:1" } };
  async function start(lock?: object) {
    const pool = { servers: ["shop"], surface: "meta" };
    const { connect, config } = await serve({}, pool, { apis, options: { lock } });
    const found = await (await connect()).call("search_tools", { query: "pet" });
    return { config, hit: found.content[0].text };
  }
  const { config, hit } = await start();
  expect(hit).toBe("shop__pet({}): { id: integer } // Deprecated. GET /pet");

  const lock = await createLock(config, { logger: { info() {}, warn() {} } });
  expect((await start(lock)).hit).toBe(hit);
  const older = structuredClone(lock);
  delete older.services.shop?.returns;
  expect((await start(older)).hit).toBe("shop__pet({}) // Deprecated. GET /pet");
  expect(compareLocks(older, lock)).toEqual([]);
  expect(compareLocks(lock, older)).toMatchObject([{ tool: "pet", path: ["returns"] }]);
});
