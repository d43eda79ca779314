import { Readable } from "node:stream";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkArguments } from "../src/catalog/schemas/check-arguments.ts";
import { signatureOf } from "../src/catalog/schemas/signature.ts";
import { parseExact, scanJson } from "../src/core/json.ts";
import { compactJson } from "../src/result/json-jobs.ts";
import { Lines } from "../src/sources/mcp/transports/lines.ts";
import { parseMessage } from "../src/sources/mcp/transports/parse-message.ts";
import { readEvents } from "../src/sources/mcp/transports/read-events.ts";

const RUN = { seed: 20_261_226, numRuns: 300 };
const text = fc.string({
  unit: fc.constantFrom(...'a1 "\\{}[]:,\n\r\u2028é'.split(""), "😀"),
  maxLength: 30,
});
const json = fc.jsonValue({ maxDepth: 3, stringUnit: "grapheme" });
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

/** The text's bytes, cut anywhere, even within a character. */
function inPieces(whole: string, sizes: number[]) {
  const bytes = Buffer.from(whole);
  const pieces: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += Number(pieces.at(-1)?.length)) {
    pieces.push(bytes.subarray(at, at + Number(sizes[pieces.length % sizes.length])));
  }
  return Readable.from(pieces);
}

test("events come out as they went in, however the stream is cut", async () => {
  const ends = fc.constantFrom("\n", "\r\n", "\r");
  const events = fc.array(fc.record({ a: text, b: json }), { maxLength: 4 });
  const property = fc.asyncProperty(
    events,
    ends,
    fc.nat(1),
    sizes,
    async (sent, end, indent, cuts) => {
      const frames = sent.map((event) => {
        const lines = JSON.stringify(event, null, indent).split("\n");
        return `: hello${end}${lines.map((line) => `data: ${line}${end}`).join("")}${end}`;
      });
      const got: unknown[] = [];
      const onEvent = ({ data }: any) => got.push(JSON.parse(data));
      await readEvents(inPieces(frames.join(""), cuts), { maxEventBytes: 1e6, onEvent });
      expect(JSON.stringify(got)).toBe(JSON.stringify(sent));
    },
  );
  await fc.assert(property, RUN);
});

test("a line is whole, or is reported once with its ends, and spoils no other", async () => {
  const lines = fc.array(fc.oneof(text, fc.string({ minLength: 90, maxLength: 600, size: "max" })));
  const property = fc.asyncProperty(lines, sizes, async (given, cuts) => {
    const sent = given.map((line) => JSON.stringify(line.replaceAll("😀", "é")));
    const got: unknown[] = [];
    const cutter = new Lines({ maxBytes: 100, excessBytes: 1e6 }, (line) =>
      got.push(typeof line === "string" ? line : [line.head, line.tail]),
    );
    for await (const piece of inPieces(sent.join("\n"), cuts)) cutter.add(piece);
    cutter.end();
    const expected = sent.map((line) => {
      const bytes = Buffer.from(line).toString("latin1");
      return bytes.length > 100 ? [bytes.slice(0, 256), bytes.slice(-256)] : line;
    });
    expect(got).toEqual(expected);
  });
  await fc.assert(property, RUN);
});

test("a long number keeps its digits, beside anything else", async () => {
  const long = fc.stringMatching(/^-?[1-9]\d{17,25}(\.\d{0,9}[1-9])?$/);
  const property = fc.property(long, text, json, (digits, key, other) => {
    const sent = `[${JSON.stringify(other)},{${JSON.stringify(key + digits)}:${digits}}]`;
    expect(JSON.stringify(parseExact(sent))).toBe(sent);
  });
  await fc.assert(property, RUN);
});

const outcome = (parse: () => unknown) => {
  try {
    return JSON.stringify(JSON.parse(JSON.stringify(parse())));
  } catch {
    return "refused";
  }
};

test("damaged JSON is read as JSON.parse reads it, and no message throws", async () => {
  const harm = fc.oneof(text, fc.constantFrom("12345678901234567890", "1e999", "-", ".", "0"));
  const property = fc.property(json, fc.nat(), fc.nat(3), harm, (result, place, cut, inserted) => {
    const whole = `{"jsonrpc":"2.0","id":1,"result":[${JSON.stringify(result)},9007199254740993]}`;
    const at = place % whole.length;
    const sent = whole.slice(0, at) + inserted + whole.slice(at + cut);
    expect(outcome(() => parseExact(sent))).toBe(outcome(() => JSON.parse(sent)));
    expect(() => [parseMessage(sent), scanJson(sent, 2)]).not.toThrow();
  });
  await fc.assert(property, { ...RUN, numRuns: 1000 });
});

test("compact JSON, damaged or not, reads as JSON.parse reads it", async () => {
  const harm = fc.oneof(
    text,
    fc.constantFrom(
      ...'- . 0 e E+ 1e5 tru null \\u00e9 \\ud83d \\u12 \\/ \\x "__proto__":[1], \t \f'.split(" "),
    ),
  );
  const spoiled = fc
    .tuple(
      fc.jsonValue({ maxDepth: 4 }),
      fc.nat(2),
      fc.nat(),
      fc.nat(2),
      fc.option(harm, { freq: 3 }),
    )
    .map(([value, indent, place, cut, inserted]) => {
      const whole = JSON.stringify({ a: [value, "text", -1.5e-30], 7: value }, null, indent);
      const at = place % (whole.length + 1);
      return inserted === null ? whole : whole.slice(0, at) + inserted + whole.slice(at + cut);
    });
  const property = fc.property(spoiled, (sent) => {
    const expected = outcome(() => [JSON.parse(sent)]);
    expect(outcome(() => [JSON.parse(compactJson(sent) as string)])).toBe(expected);
  });
  await fc.assert(property, { ...RUN, numRuns: 5000 });
});

/** `undefined` for a refusal. Any other error is a bug. */
function attempt(tool: any, args: any, mayMend: boolean) {
  try {
    return checkArguments(tool, args, { mayMend });
  } catch (error) {
    if (String(error).includes("Nothing ran")) return undefined;
    throw error;
  }
}

test("the check of arguments agrees with Ajv, and what it mends Ajv takes", async () => {
  const name = fc.constantFrom("a", "b");
  const leaf = fc.constantFrom<unknown>(null, true, 0, 1, 2.5, "", "a", "1", "true", "[1]", "{}");
  const type = fc.constantFrom("string", "integer", "number", "boolean", "null", "array", "object");
  const { schema, value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      leaf,
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(name, tie("value")),
    ),
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.record({ type, minimum: fc.nat(2), maxLength: fc.nat(2) }, { requiredKeys: ["type"] }),
      fc.record({ enum: fc.array(leaf, { minLength: 1, maxLength: 3 }) }),
      fc.record({ anyOf: fc.tuple(tie("schema"), tie("schema")) }),
      fc.record({ allOf: fc.tuple(tie("schema"), tie("schema")) }),
      fc.record({ items: tie("schema"), uniqueItems: fc.boolean() }),
      fc.record({
        properties: fc.dictionary(name, tie("schema")),
        required: fc.subarray(["a", "b"]),
        additionalProperties: fc.boolean(),
      }),
    ),
  }));
  const ajv = new Ajv2020({ strict: false, validateSchema: false, meta: false });
  const property = fc.property(schema, fc.array(value, { minLength: 5 }), (field, values) => {
    const inputSchema = JSON.parse(JSON.stringify({ type: "object", properties: { field } }));
    const takes = ajv.compile(inputSchema);
    for (const one of values) {
      const args = JSON.parse(JSON.stringify({ field: one }));
      expect(attempt({ name: "t", inputSchema }, args, false) === args).toBe(takes(args));
      const mended = attempt({ name: "t", inputSchema }, args, true);
      expect(mended === undefined || takes(mended)).toBe(true);
    }
  });
  await fc.assert(property, { ...RUN, numRuns: 150 });
});

test("no schema, however odd, makes the check or the signature fail", async () => {
  const keyword = fc.constantFrom(
    ..."type enum const properties required items prefixItems anyOf allOf $ref pattern".split(" "),
    ..."multipleOf maxLength additionalProperties default description".split(" "),
  );
  const property = fc.property(fc.dictionary(keyword, json), json, (a, value) => {
    const tool: any = { name: "t", inputSchema: JSON.parse(JSON.stringify({ properties: { a } })) };
    expect(signatureOf(tool)).toMatch(/^t\(/);
    expect(() => attempt(tool, { a: value }, true)).not.toThrow();
  });
  await fc.assert(property, RUN);
});
