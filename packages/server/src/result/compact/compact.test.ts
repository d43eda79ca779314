import { readCompact } from "@fixtures/scripted-model/read-compact";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compact } from "./compact.ts";

const ALL = { mayLeaveOut: true, mayRewriteText: true };
const ofData = (data: unknown) => compact(JSON.stringify(data), { isData: true, ...ALL });
const ofText = (text: string) => compact(text, { isData: false, ...ALL });
const times = <T>(count: number, make: (n: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n + 1));

const orders = times(6, (n) => ({
  number: n,
  customer: `Shop ${n}`,
  currency: "EUR",
  total: n * 7,
}));
const TABLE = `6 objects, each with {currency:"EUR"} and the columns number,customer,total:
${orders.map(({ number, customer, total }) => `${number},"${customer}",${total}`).join("\n")}`;

describe("data", () => {
  test("rows become a table, with what they share said once", () => {
    expect(ofData({ orders, more: null, tags: [] }).text).toBe(
      `{orders:[${TABLE}],more:null,tags:[]}`,
    );
  });

  test("a repeated object is named where it first stands", () => {
    const user = { login: "octo", name: "Octo Cat", id: 5 };
    expect(ofData({ author: user, merged: { by: user } }).text).toBe(
      '{author:ref1={login:"octo",name:"Octo Cat",id:5},merged:{by:ref1}}',
    );
  });

  test("nested fields become columns, and equal columns one", () => {
    const pages = times(3, (n) => ({
      Name: {
        type: "title",
        title: [{ text: { content: `Page no. ${n}` }, plain: `Page no. ${n}` }],
      },
      ...(n > 1 && { due: null }),
    }));
    expect(ofData(pages).text).toBe(
      `[3 objects, each with {Name:{type:"title"}} and the columns Name.title[0].text.content=Name.title[0].plain,due (- is absent):
"Page no. 1",-
"Page no. 2",null
"Page no. 3",null]`,
    );
  });

  test("a column of single words loses its quotes, unless one could be misread", () => {
    const rows = ["open", "paid", "null", "void"].map((state, n) => ({
      identifier: `or-${n}`,
      orderState: state,
      postalCode: `0${n}`,
    }));
    expect(ofData(rows).text).toContain(':\nor-0,"open","00"\nor-1,"paid","01"\nor-2,"null","02"');
  });

  test("in a wide table, every eighth cell has its column's name", () => {
    const wide = times(4, (n) => Object.fromEntries(times(17, (k) => [`k${k}`, n * k])));
    const { text } = ofData(wide);
    expect(text).toContain("\n1,2,3,4,5,6,7,8,k9:9,10,11,12,13,14,15,16,k17:17\n");
    expect(readCompact(text)).toEqual(wide);
  });

  test("numbers keep their digits, and one that eve would round gets quotes", () => {
    const json = '{"a": 1.50, "b": 1e3, "c": -0, "id": 9007199254740993, "s": "\\u00e9\\/"}';
    expect(compact(json, { isData: true, ...ALL }).text).toBe(
      '{a:1.50,b:1e3,c:-0,id:"9007199254740993",s:"é/"}',
    );
  });

  test.each(['{"a":1,"a":2}', `${"[".repeat(100)}${"]".repeat(100)}`, '"text"'])(
    "%s stays as it is",
    (json) => expect(compact(json, { isData: true, ...ALL }).text).toBe(json),
  );

  test("any data can be read back from it", async () => {
    const odd = [
      "ref1",
      "null",
      "-",
      "a.b",
      "a=b",
      "[0]",
      "",
      "0",
      "objects",
      "keys",
      '"',
      "\n",
      "\ud800",
    ];
    const name = fc.constantFrom("identifier", "description", "é", ...odd);
    const scalar = fc.constantFrom<unknown>(
      null,
      true,
      0,
      -1.5,
      "x".repeat(130),
      "some words",
      "a-1",
      "null.x",
      ...odd,
    );
    // The objects of one list come from one shape, as a service's do.
    const shape = fc.letrec<{ any: fc.Arbitrary<unknown>; row: fc.Arbitrary<unknown> }>((tie) => ({
      row: fc
        .tuple(
          fc.uniqueArray(fc.tuple(name, tie("any")), { maxLength: 5, selector: ([key]) => key }),
          fc.boolean(),
        )
        .map(([fields, isSparse]) =>
          fc.record(Object.fromEntries(fields), isSparse ? { requiredKeys: [] } : {}),
        ),
      any: fc.oneof(
        { maxDepth: 3 },
        fc.constant(scalar),
        scalar.map((value) => fc.constant(value)),
        tie("row"),
        tie("row").map((row) => fc.tuple(row)),
        tie("row").map((row) => fc.array(row, { maxLength: 9 })),
        tie("row").map((row) => fc.dictionary(name, row, { minKeys: 8 })),
      ),
    })).row;
    const seen = new Set<string>();
    const lists = shape.chain((row) => fc.array(row, { minLength: 2, maxLength: 6 }));
    await fc.assert(
      fc.property(lists, (data) => {
        const { text } = ofData(data);
        for (const [form] of text.matchAll(
          /keys, each| and:|the columns|is absent|ref2=|\[0\]\./g,
        )) {
          seen.add(form);
        }
        expect(readCompact(text)).toEqual(JSON.parse(JSON.stringify(data)));
      }),
      { seed: 24, numRuns: 400 },
    );
    expect(seen.size).toBe(6);
  });
});

describe("data inside text", () => {
  test.each([
    ["JSON", JSON.stringify(orders, null, 2), `[${TABLE}]`],
    ["JSON lines", orders.map((order) => JSON.stringify(order)).join("\n"), TABLE],
  ])("%s in prose", (_name, rows, shown) => {
    expect(ofText(`Found [6] rows:\n${rows}\nDone.`)).toMatchObject({
      text: `Found [6] rows:\n${shown}\nDone.`,
      rewroteText: true,
    });
  });

  test("rows as Python prints them", () => {
    const row = (n: number) =>
      `{'number': ${n}, 'customer': "O'Neil ${n}", 'total': Decimal('${n}.50'), 'shipped': datetime.date(2026, 1, ${n}), 'note': None}`;
    expect(ofText(`[${times(3, row).join(", ")}]`).text).toContain(
      `[3 objects, each with {note:None} and the columns number,customer,total,shipped:\n1,"O'Neil 1",Decimal('1.50'),datetime.date(2026, 1, 1)\n`,
    );
  });

  test("JSON in a string is still seen to be a string", () => {
    expect(ofData({ body: `Rows: ${JSON.stringify(orders)}` }).text).toBe(
      `{body:"Rows: "+JSON.stringify([${TABLE}])}`,
    );
  });

  test("a page that is cut inside its rows keeps both ends", () => {
    const json = JSON.stringify([orders[0], ...orders, orders[0]]);
    expect(ofText(json.slice(20, -30)).text).toBe(
      `er":"Shop 1","currency":"EUR","total":7},\n${TABLE}\n,{"number":1,"customer":"Shop 1`,
    );
  });

  test.each([
    [
      "a file that a person laid out",
      JSON.stringify({ scripts: orders[0], a: orders[1], b: orders[2] }, null, 2),
    ],
    [
      "code with some rows in it",
      `${"doSomething();\n".repeat(40)}rows = ${JSON.stringify(orders)}`,
    ],
    [
      "code that makes rows",
      `USERS = [${times(9, (n) => `{"id": ${n}, "team": get_team(${n})}`).join(", ")}]`,
    ],
    ["brackets that never close", '[{"a":['.repeat(15_000)],
  ])("%s stays as it is", (_name, text) => {
    expect(ofText(text)).toEqual({ text, leftOutLinks: false, rewroteText: false });
  });
});

describe("API links", () => {
  const API = "https://api.example.com/v2";
  const tickets = (more: (n: number) => object) =>
    times(5, (n) => ({
      id: n + 700,
      url: `${API}/tickets/${n + 700}.json`,
      _links: { notes: { href: `${API}/tickets/${n + 700}/notes{?page}` } },
      avatar_url: `https://pictures.example.com/${n}.png`,
      ...more(n),
    }));

  test("those that only repeat an id are left out, with avatars", () => {
    expect(ofData(tickets(() => ({})))).toMatchObject({
      text: "[{id:701},{id:702},{id:703},{id:704},{id:705}]",
      leftOutLinks: true,
    });
  });

  test.each<[string, (id: string) => object]>([
    ["Jira", (id) => ({ self: `https://example.com/rest/api/3/user?accountId=${id}` })],
    ["Salesforce", (id) => ({ attributes: { url: `/services/data/v58.0/accounts/${id}` } })],
    ["JSON:API", (id) => ({ links: { self: `${API}/articles/${id}` } })],
  ])("so are those in %s's style", (_name, links) => {
    const ids = times(8, (n) => ({ id: `A${n}` }));
    expect(readCompact(ofData(ids.map(({ id }) => ({ id, ...links(id) }))).text)).toEqual(ids);
  });

  test.each<[string, (n: number) => object]>([
    ["a page for people", (n) => ({ web_url: `https://example.com/tickets/${n + 700}` })],
    ["the only place for an id", (n) => ({ owner_url: `${API}/users/${n + 80}` })],
    ["the only place for a name", (n) => ({ team_url: `${API}/teams/${"abcde"[n - 1]}team` })],
    [
      "an id that another field has by chance",
      (n) => ({ seat_id: 3, customer_url: `${API}/customers/${[3, 4, 3, 5, 6][n - 1]}` }),
    ],
    ["the same name in every row", () => ({ buyer_url: `${API}/users/alice` })],
    ["a state", (n) => ({ state_url: `${API}/tickets/${n + 700}/status/cancelled` })],
    ["a document", (n) => ({ invoice_url: `${API}/tickets/${n + 700}/invoice.pdf` })],
    [
      "a manual's page",
      (n) => ({ doc: { name: `Web${n}`, url: `https://example.com/docs/Web/API/Web${n}` } }),
    ],
    ["what else an avatar has", (n) => ({ avatar: { id: `av_${n}`, status: "rejected" } })],
    ["the next page", () => ({ next_url: `${API}/tickets?page=two` })],
    ["a webhook's target", () => ({ config: { url: "https://api.elsewhere.com/hooks/deploy" } })],
    ["a link in what a person wrote", (n) => ({ title: `${API}/tickets/${n + 700}` })],
  ])("%s stays", (_name, more) => {
    expect(readCompact(ofData(tickets(more)).text)).toEqual(
      times(5, (n) => ({ id: n + 700, ...more(n) })),
    );
  });
});
