import { isObject } from "@internal/helpers";

export interface SearchDocument {
  /** The service's name in the config. */
  readonly server: string;
  readonly serverDescription?: string | undefined;
  /** The tool's name at its service. */
  readonly name: string;
  readonly title?: string | undefined;
  readonly description?: string | undefined;
  /** Requests that it serves, from the config. */
  readonly examples?: readonly string[] | undefined;
  readonly inputSchema: object;
}

/** How much a word counts in each part of a tool. */
export const FIELD_WEIGHTS = {
  name: 3,
  server: 2,
  summary: 1,
  description: 1,
  examples: 2,
  parameters: 0.5,
};
export type Field = keyof typeof FIELD_WEIGHTS;

const MAX_FIELD_LENGTH = 2000;
const MAX_SCHEMA_NODES = 200;

/** The terms in each part of a tool. */
export function fieldsOf(
  document: SearchDocument,
  termsOf: (text: string) => string[],
): Record<Field, string[]> {
  const { server, serverDescription = "", name, title = "", description = "" } = document;
  const words = (text: string) => termsOf(text.slice(0, MAX_FIELD_LENGTH));
  // The first sentence says what a tool does. The rest is mostly how to call it.
  const [summary = ""] = description
    .slice(0, MAX_FIELD_LENGTH)
    .trim()
    .split(/[.!?]\s|[。\n]/, 1);
  return {
    name: words(name),
    server: words(`${server} ${serverDescription}`),
    summary: words(`${title} ${summary}`),
    description: words(description),
    examples: document.examples?.flatMap(words) ?? [],
    parameters: words(parameterText(document.inputSchema)),
  };
}

/** Parameters' names, descriptions and choices, the outermost first. */
function parameterText(root: object): string {
  const parts: string[] = [];
  const queue = isObject(root) ? [root] : [];
  const addText = (value: unknown) => typeof value === "string" && parts.push(value);
  const addSchema = (value: unknown) =>
    isObject(value) && queue.length < MAX_SCHEMA_NODES && queue.push(value);
  for (const { properties, description, enum: choices, items, anyOf, oneOf } of queue) {
    for (const [name, schema] of Object.entries(isObject(properties) ? properties : {})) {
      addText(name);
      addSchema(schema);
    }
    addText(description);
    forEachOf(choices, addText);
    for (const schemas of [items, anyOf, oneOf]) forEachOf(schemas, addSchema);
  }
  return parts.join(" ");
}

function forEachOf(oneOrMany: unknown, visit: (value: unknown) => unknown): void {
  if (Array.isArray(oneOrMany)) oneOrMany.forEach(visit);
  else visit(oneOrMany);
}
