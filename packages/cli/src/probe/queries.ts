import { type Inventory, withoutClass } from "@internal/probe";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { readText } from "../read-text.ts";

const EXAMPLE = '{ "query": "who is acme", "expected": ["crm__find_customer"] }';

const expectedTool = z.union([
  z.string().trim().min(1),
  z.object({ server: z.string().min(1), name: z.string().min(1) }),
]);
const line = z.object({
  query: z.string().trim().min(1).max(2000),
  expected: z.union([expectedTool.transform((one) => [one]), z.array(expectedTool).min(1)]),
  pool: z.string().optional(),
});

export type Query = z.output<typeof line>;
type Expected = z.output<typeof expectedTool>;

/** A team's own requests, each with the tools that would serve it, as JSON lines. */
export function readQueries(file: string): Query[] {
  const queries = readText(file)
    .split(/\r\n?|\n/)
    .flatMap((text, index) => (text.trim() ? [parseLine(text, `${file}:${index + 1}`)] : []));
  if (queries.length > 0) return queries;
  throw new CommandError(`${file} is empty. Write one object on each line, as in: ${EXAMPLE}`);
}

function parseLine(text: string, place: string): Query {
  const fix = `Write one object on each line, as in: ${EXAMPLE}`;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new CommandError(`${place}: This line is not valid JSON. ${fix}`);
  }
  const { data, error } = line.safeParse(value);
  if (data) return data;
  const key = error.issues[0]?.path[0];
  const what = key ? `"${String(key)}" is missing, empty, too long or of the wrong type. ` : "";
  throw new CommandError(`${place}: ${what}${fix}`);
}

export function nameOf(expected: Expected): string {
  return typeof expected === "string" ? expected : `${expected.server}__${expected.name}`;
}

/** Gives the published names that a query's expected tools have in this pool. */
export function resolverFor({ tools }: Inventory): (query: Query) => string[] {
  const published = new Map([
    ...tools.map(({ name }) => [withoutClass(name), name] as const),
    ...tools.map(({ name, service, ownName }) => [`${service}__${ownName}`, name] as const),
    ...tools.map(({ name }) => [name, name] as const),
  ]);
  return ({ expected }) => expected.flatMap((one) => published.get(nameOf(one)) ?? []);
}
