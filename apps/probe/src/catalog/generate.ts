import { type Random, randomFor } from "./random.ts";
import {
  ACTIONS,
  CHOICES,
  DOMAINS,
  FIELD_NOTES,
  FIELD_PREFIXES,
  FIELDS,
  QUALIFIERS,
  REMARKS,
} from "./vocabulary.ts";

export interface ToolDefinition {
  readonly name: string;
  readonly inputSchema: { readonly type: "object"; readonly [key: string]: unknown };
  readonly [key: string]: unknown;
}

export interface ServiceCatalog {
  readonly name: string;
  readonly description: string;
  readonly tools: ToolDefinition[];
}

/** Enough for each service to have the two tools that the tasks call. */
export const MIN_TOOLS = 2 * DOMAINS.length;

// Public MCP servers' tools, as [quantile, bytes of JSON].
const SIZES = [
  [0, 200],
  [0.5, 460],
  [0.9, 1200],
  [0.99, 4000],
  [1, 7000],
] as const;
// A definition grows a field at a time, so it stops half a field early on average.
const HALF_A_FIELD_BYTES = 50;

/** `count` tools over five services. A smaller catalog is the start of a larger one. */
export function generateCatalog(count: number, seed: number): ServiceCatalog[] {
  return DOMAINS.map(({ name, description, nouns }, position) => ({
    name,
    description,
    tools: Array.from({ length: Math.ceil((count - position) / DOMAINS.length) }, (_, index) =>
      generateTool(nouns, index, randomFor(seed, name, index)),
    ),
  }));
}

function generateTool(nouns: readonly string[], index: number, random: Random): ToolDefinition {
  const action = ACTIONS[index % ACTIONS.length] ?? ACTIONS[0];
  const subject = subjectAt(nouns, Math.floor(index / ACTIONS.length));
  const properties: Record<string, object> = {
    id: { type: "string", description: "The record's or owner's id." },
  };
  const tool = {
    name: action.name.replace("%", subject.replaceAll(" ", "_")),
    description: action.says.replace("%", subject),
    inputSchema: { type: "object", properties, required: ["id"] } as const,
    annotations: { readOnlyHint: action.readOnly },
  };
  const remarks = new Set<string>();
  const size = sizeAt(random.next()) - HALF_A_FIELD_BYTES;
  while (JSON.stringify(tool).length < size) {
    const remark = random.pick(REMARKS);
    if (random.next() < 0.25 && !remarks.has(remark)) {
      remarks.add(remark);
      tool.description += ` ${remark.replace("%", subject)}`;
      continue;
    }
    const word = random.pick(FIELDS);
    const field = word in properties ? `${random.pick(FIELD_PREFIXES)}_${word}` : word;
    const note = random.pick(FIELD_NOTES).replace("$", word).replace("%", subject);
    properties[field] = { ...fieldType(random), description: note };
  }
  return tool;
}

function subjectAt(nouns: readonly string[], index: number): string {
  const noun = nouns[index % nouns.length];
  const variant = Math.floor(index / nouns.length) - 1;
  if (variant < 0) return `${noun}`;
  const edition = Math.floor(variant / QUALIFIERS.length);
  return `${edition > 0 ? `v${edition + 1} ` : ""}${QUALIFIERS[variant % QUALIFIERS.length]} ${noun}`;
}

function sizeAt(quantile: number): number {
  const upper = SIZES.findIndex(([bound]) => bound > quantile);
  const [fromQuantile, from] = SIZES[upper - 1] ?? SIZES[0];
  const [toQuantile, to] = SIZES[upper] ?? SIZES[0];
  return from * (to / from) ** ((quantile - fromQuantile) / (toQuantile - fromQuantile));
}

function fieldType(random: Random): object {
  const text = { type: "string" };
  return random.pick([
    text,
    text,
    { type: "string", format: "date-time" },
    { type: "integer", minimum: 1, maximum: 10 ** (1 + random.below(3)) },
    { type: "boolean", default: false },
    { type: "string", enum: [...new Set([1, 2, 3, 4].map(() => random.pick(CHOICES)))] },
    { type: "array", items: text },
    { type: "object", properties: { from: text, to: text } },
  ]);
}
