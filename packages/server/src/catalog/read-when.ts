import { findValues, isObject, type JsonObject, quoteLongNumbers } from "@internal/helpers";
import { isFileReference } from "../core/file-argument.ts";
import { clip } from "../core/text.ts";
import type { ServiceTool } from "../services/tool-set.ts";
import { settingsOf } from "../services/tool-settings.ts";
import type { OneToolSettings, ServiceSettings } from "../sources/service-config.ts";
import { strictTest } from "./schemas/strict-test.ts";

const MAX_SHOWN_SCHEMA_BYTES = 600;

const made = new WeakMap<ServiceTool, readonly ServiceTool[]>();

/**
 * What a listed tool is published as: itself with its settings, or with `readWhen` a write and then
 * a read. A lock and a saved catalog hold only the listed tool.
 */
export function formsOf(
  listed: ServiceTool,
  service: string,
  settings: ServiceSettings,
): readonly ServiceTool[] {
  if (!settings.toolSettings || listed.answer) return [listed];
  const forms =
    made.get(listed) ?? split(withSettings(listed, settingsOf(listed, service, settings)));
  made.set(listed, forms);
  return forms;
}

function withSettings(listed: ServiceTool, settings: OneToolSettings | undefined): ServiceTool {
  if (!settings) return listed;
  const { description } = settings;
  const definition = { ...listed.definition, ...(description && { description }) };
  return { ...listed, settings, definition };
}

function split(listed: ServiceTool): ServiceTool[] {
  const readWhen = listed.settings?.readWhen;
  if (!readWhen) return [listed];
  const { definition, access: listedAs } = listed;
  const hinting = (readOnlyHint: boolean) => ({
    ...definition,
    annotations: { ...definition.annotations, readOnlyHint },
  });
  const isFunction = typeof readWhen === "function";
  const json = JSON.stringify(readWhen);
  const limit = isFunction
    ? "It takes only arguments that change nothing."
    : `Its arguments must match ${clip(json, MAX_SHOWN_SCHEMA_BYTES)}`;
  const description = `${definition.description ?? ""}\n\nThis form only reads. ${limit}`.trim();
  const passes = isFunction ? (args: JsonObject) => saysYes(readWhen, args) : strictTest(readWhen);
  const isJudged = (name: string) => isFunction || json.includes(JSON.stringify(name));
  const required: string[] = Object(readWhen).required ?? [];
  function takes(args: JsonObject): boolean {
    // The service fills in its defaults, and acts on those.
    const filled = withDefaults(definition.inputSchema, args, isJudged);
    if (mayBeReadOtherwise(filled) || !passes(filled)) return false;
    return isFunction ? passes(args) : required.every((name) => Object.hasOwn(args, name));
  }
  return [
    { ...listed, listedAs, access: "write", definition: hinting(false) },
    { ...listed, listedAs, access: "read", definition: { ...hinting(true), description }, takes },
  ];
}

function saysYes(readWhen: (args: JsonObject) => unknown, args: JsonObject): boolean {
  try {
    // A copy, since the function may change it.
    const answer = readWhen(structuredClone(quoteLongNumbers(args, "code")));
    if (answer instanceof Promise) answer.catch(() => {});
    return answer === true;
  } catch {
    return false;
  }
}

/** A file's bytes are not here to judge, and some services take `Method` in place of `method`. */
function mayBeReadOtherwise(args: JsonObject): boolean {
  const hasCaseTwins = (value: unknown) => {
    const keys = isObject(value) ? Object.keys(value) : [];
    return new Set(keys.map((key) => key.toUpperCase().toLowerCase())).size < keys.length;
  };
  return findValues(args, (value) => isFileReference(value) || hasCaseTwins(value)).length > 0;
}

function withDefaults<Value>(
  schema: unknown,
  value: Value,
  isJudged: (name: string) => boolean,
): Value {
  if (!isObject(schema) || !isObject(schema.properties) || !isObject(value)) return value;
  const filled = Object.entries(schema.properties).flatMap(([name, one]) => {
    const given = Object.hasOwn(value, name) ? value[name] : (Object(one).default ?? undefined);
    return given === undefined || !isJudged(name)
      ? []
      : [[name, withDefaults(one, given, isJudged)]];
  });
  return { ...value, ...Object.fromEntries(filled) };
}
