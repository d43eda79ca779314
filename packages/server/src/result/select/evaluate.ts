import { parseJson } from "@internal/helpers";
import { compile } from "@jmespath-community/jmespath";
import { dataIn } from "../result-data.ts";
import { Allowance } from "./allowance.ts";
import { checkExpression } from "./check-expression.ts";
import { type Expression, interpret } from "./interpreter.ts";

export interface Selection {
  readonly expression: string;
  /** A result's whole text. */
  readonly text: string;
  /** The key under which a model may have seen that text, as in `{ "content": "…" }`. */
  readonly wrapperKey?: string | undefined;
}

export type Selected = { readonly json: string } | { readonly problem: string };

const BASE_ITEMS = 1_000_000;
const ITEMS_A_CHARACTER = 2;
const MAX_ITEMS = 20_000_000;
const MAX_OUTPUT_ITEMS = 4_000_000;
// A raw string, a quoted name, or a JSON literal, whose text is the group. Or else a lone quote.
const QUOTED = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`((?:\\.|[^`\\])*)`|['`]/gs;

/** Parses an expression, or throws with what is wrong. */
export function parseExpression(expression: string): Expression {
  const exact = expression.replace(QUOTED, (quoted, literal?: string) => {
    if (quoted.length === 1) throw new Error(`a ${quoted} is not closed`);
    // The library would round a long number as it read the literal, and take `true ` for a string.
    const json = literal?.replaceAll("\\`", "`");
    if (json === undefined || parseJson(json) === undefined) return quoted;
    const needsOurParser = /[\d.]{16}|\de|`/i.test(json);
    return needsOurParser ? `from_json('${json.replace(/['\\]/g, "\\$&")}')` : `\`${json.trim()}\``;
  });
  // Models write `open` for `"open"`, as older JMESPath allowed.
  const parsed = compile(exact, { enable_legacy_literals: true });
  checkExpression(parsed);
  return parsed;
}

/** Applies a JMESPath expression. Nothing here bounds its time, so its caller must. */
export function evaluate({ expression, text, wrapperKey }: Selection): Selected {
  const items = Math.min(MAX_ITEMS, BASE_ITEMS + ITEMS_A_CHARACTER * text.length);
  try {
    const root = dataIn(text);
    const wrapper = { key: wrapperKey, text };
    const scope = { root, wrapper, variables: new Map(), allowance: new Allowance(items) };
    const value = interpret(parseExpression(expression), root, scope);
    return { json: new Allowance(Math.min(items, MAX_OUTPUT_ITEMS)).json(value) };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}
