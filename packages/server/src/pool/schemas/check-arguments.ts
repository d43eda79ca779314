import { createContext, Script } from "node:vm";
import { type JsonObject } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { rounded } from "../../core/exact-numbers.ts";
import { ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import { signatureOf } from "./signature.ts";

type Check = (args: JsonObject) => string[];

const MAX_PROBLEMS = 5;
const MAX_PROBLEM_BYTES = 300;
const MAX_CHECK_MS = 500;
// With these, a short input can take exponential or quadratic time.
const MAY_BE_SLOW = /"(?:pattern|patternProperties|uniqueItems|\$ref|\$dynamicRef)":/;
const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  // Formats only annotate, and services read them more loosely than a validator does.
  validateFormats: false,
  ownProperties: true,
  logger: false,
};

// Each check has an Ajv of its own and goes when its tool does, so re-listing leaks nothing.
const checks = new WeakMap<Tool, Check>();

/** Refuses arguments that break the tool's schema, with the signature that they should fit. */
export function checkArguments(tool: Tool, args: JsonObject): void {
  let check = checks.get(tool);
  if (!check) {
    check = compile(tool.inputSchema);
    checks.set(tool, check);
  }
  const problems = check(rounded(args));
  if (problems.length > 0) throw invalidArguments(tool, problems);
}

export function invalidArguments(tool: Tool, problems: readonly string[]): ToolError {
  const shown = [...new Set(problems)]
    .slice(0, MAX_PROBLEMS)
    .map((text) => clip(text, MAX_PROBLEM_BYTES));
  return new ToolError(
    "invalid_arguments",
    `${shown.join("; ")}. Nothing ran. Call it again as ${signatureOf(tool)}`,
  );
}

function compile(schema: JsonObject): Check {
  // Many schemas that name no dialect are draft 7, and many patterns are not valid in Unicode mode.
  const dialects = /draft-0\d/.test(String(schema.$schema)) ? [Ajv] : [Ajv2020, Ajv];
  const readings = dialects.flatMap((Dialect) =>
    [true, false].map((unicodeRegExp) => () => new Dialect({ ...OPTIONS, unicodeRegExp })),
  );
  for (const createAjv of readings) {
    try {
      const validate = createAjv()
        .removeKeyword("id")
        .compile({ ...schema, $async: false });
      const check: Check = (args) => (validate(args) ? [] : (validate.errors ?? []).map(describe));
      return MAY_BE_SLOW.test(JSON.stringify(schema)) ? timeLimited(check) : check;
    } catch {
      // The next reading may take it.
    }
  }
  // A schema that no validator takes is the service's to interpret.
  return () => [];
}

const context = createContext({});
const runCheck = new Script("check()");

/** `vm` is no sandbox here. It is the one way to interrupt a regular expression. */
function timeLimited(check: Check): Check {
  return (args) => {
    context.check = () => check(args);
    try {
      return runCheck.runInContext(context, { timeout: MAX_CHECK_MS });
    } catch {
      return ["the arguments are too costly to check against the tool's schema, so simplify them"];
    } finally {
      context.check = undefined;
    }
  };
}

function describe({ instancePath, keyword, message, params }: ErrorObject): string {
  const place = `arguments${instancePath.replaceAll("/", ".")}`;
  if (keyword === "additionalProperties") {
    return `${place} has no property ${JSON.stringify(params.additionalProperty)}`;
  }
  return `${place} ${message}${keyword === "enum" ? `: ${JSON.stringify(params.allowedValues)}` : ""}`;
}
