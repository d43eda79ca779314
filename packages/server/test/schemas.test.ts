import { describe, expect, test } from "vitest";
import { checkArguments } from "../src/pool/schemas/check-arguments.ts";
import { signatureOf } from "../src/pool/schemas/signature.ts";

const toolWith = (schema: object, rest = {}): any => ({
  name: "t",
  inputSchema: { type: "object", ...schema },
  ...rest,
});
const withField = (a: object, root = {}) =>
  toolWith({ properties: { a }, required: ["a"], ...root });

describe("a signature", () => {
  test.each<[object, string]>([
    [{ enum: ["x", 1, null] }, '"x" | 1 | null'],
    [{ const: true }, "true"],
    [{ type: ["string", "null"] }, "string | null"],
    [{ type: "string", nullable: true }, "string | null"],
    [{ anyOf: [{ type: "string" }, { type: "number" }] }, "string | number"],
    [{ type: "array", items: { enum: ["x", "y"] } }, '("x" | "y")[]'],
    [{ type: "array", prefixItems: [{ type: "number" }, { type: "string" }] }, "[number, string]"],
    [
      { type: "array", items: { properties: { "b-c": { type: "boolean" } } } },
      '{ "b-c"?: boolean }[]',
    ],
    [{ type: "object", additionalProperties: { type: "number" } }, "Record<string, number>"],
    [
      { allOf: [{ properties: { b: {} } }, { properties: { c: {} } }] },
      "{ b?: unknown } & { c?: unknown }",
    ],
    [
      { type: "string", format: "date", description: "Ends */\nhere" },
      'string /* Ends * / here, format "date" */',
    ],
    [{ $ref: "https://elsewhere.test/schema" }, "unknown"],
    [{ type: 7, properties: "odd" }, "unknown"],
  ])("shows %j as %s", (schema, type) => {
    expect(signatureOf(withField(schema))).toBe(`t({ a: ${type} })`);
  });

  test("shows the output's type, and follows references without looping", () => {
    const $defs = { node: { properties: { next: { $ref: "#/$defs/node" } } } };
    const outputSchema = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
    const tool = { ...withField({ $ref: "#/$defs/node" }, { $defs }), outputSchema };
    expect(signatureOf(tool)).toBe("t({ a: { next?: object } }): { n: number }");
  });

  test("stays small for a schema that unfolds exponentially", () => {
    const next = (i: number) => ({ $ref: `#/$defs/d${i + 1}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 5000 }, (_, i) => [`d${i}`, { anyOf: [next(i), next(i)] }]),
    );
    expect(signatureOf(withField(next(-1), { $defs }))).toBe("t({ a: unknown })");
  });

  test("gives up comments, then optional arguments, before a required one", () => {
    const field = { type: "string", description: "Says a lot. ".repeat(20) };
    const wide = (count: number) => {
      const optional = Array.from({ length: count }, (_, i) => [`option${i}`, field]);
      return signatureOf(
        toolWith({ properties: { ...Object.fromEntries(optional), id: field }, required: ["id"] }),
      );
    };
    expect(wide(30)).toMatch(/option29\?: string; id: string \}\)$/);
    expect(wide(300)).toBe("t({ id: string; /* 300 optional, see describe_tool */ })");
  });
});

describe("arguments", () => {
  const DRAFT_7 = { $schema: "http://json-schema.org/draft-07/schema#" };

  test.each<[object, object, unknown, unknown]>([
    [{ type: "integer", minimum: 1 }, {}, 1, 0],
    [{ type: "string", pattern: "^cus_\\d+$" }, {}, "cus_1", "1"],
    [{ type: "string", pattern: "^a\\-b\\_$" }, {}, "a-b_", 1],
    [{ prefixItems: [{ type: "string" }] }, {}, ["x"], [1]],
    [{ items: [{ type: "string" }] }, DRAFT_7, ["x"], [1]],
    [{ items: [{ type: "string" }] }, {}, ["x"], [1]],
    [{ $ref: "#/definitions/id" }, { definitions: { id: { type: "string" } } }, "x", 1],
    [{ type: "string", format: "date-time" }, { $async: true, id: "old" }, "tomorrow", 1],
  ])("against %j in %j: %j passes and %j does not", (schema, root, good, bad) => {
    const tool = withField(schema, root);
    expect(() => checkArguments(tool, { a: good })).not.toThrow();
    expect(() => checkArguments(tool, { a: bad })).toThrow(/arguments\.a.* Call it again as t\(/);
  });

  test("are not changed by the check, and an unexpected one is named", () => {
    const tool = toolWith({ properties: { a: { default: 1 } }, additionalProperties: false });
    const args = {};
    checkArguments(tool, args);
    expect(args).toEqual({});
    expect(() => checkArguments(tool, { b: 1 })).toThrow('has no property "b"');
  });

  test("are left to the service when its schema is broken", () => {
    expect(() => checkArguments(withField({ type: "text" }), { a: 1 })).not.toThrow();
  });

  test("cannot hang the server on a service's pattern", () => {
    const tool = withField({ type: "string", pattern: "^(a+)+$" });
    expect(() => checkArguments(tool, { a: `${"a".repeat(60)}!` })).toThrow("too costly");
  });
});
