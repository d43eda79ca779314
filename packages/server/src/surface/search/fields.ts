import { isObject } from "@internal/helpers";
import { wordsOf } from "./words.ts";

export interface SearchDocument {
  /** The service's name in the config. */
  readonly server: string;
  readonly serverDescription?: string | undefined;
  /** The tool's name at its service. */
  readonly name: string;
  readonly title?: string | undefined;
  readonly description?: string | undefined;
  readonly inputSchema: object;
}

/** How much a word counts in each part of a tool. */
export const FIELD_WEIGHTS = { name: 3, server: 2, summary: 1, description: 1, parameters: 0.5 };
export type Field = keyof typeof FIELD_WEIGHTS;

const MAX_FIELD_LENGTH = 2000;
const MAX_SCHEMA_NODES = 200;

/** The terms in each part of a tool. */
export function fieldsOf(
  document: SearchDocument,
  toTerm: (word: string) => string,
): Record<Field, string[]> {
  const { server, serverDescription = "", name, title = "", description = "" } = document;
  const words = (text: string) => wordsOf(text.slice(0, MAX_FIELD_LENGTH)).map(toTerm);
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
    parameters: words(parameterText(document.inputSchema)),
  };
}

/** Parameters' names, descriptions and choices, the outermost first. */
function parameterText(root: object): string {
  const parts: unknown[] = [];
  const queue: unknown[] = [root];
  for (const schema of queue) {
    if (!isObject(schema)) continue;
    const properties = isObject(schema.properties) ? schema.properties : {};
    parts.push(Object.keys(properties), schema.description, schema.enum);
    const children = [Object.values(properties), schema.items, schema.anyOf, schema.oneOf].flat();
    queue.push(...children.filter(isObject).slice(0, MAX_SCHEMA_NODES - queue.length));
  }
  return parts
    .flat()
    .filter((part) => typeof part === "string")
    .join(" ");
}
