// The library parses. Its own interpreter rounds numbers, and mishandles keys such as `__proto__`.
import type { compile } from "@jmespath-community/jmespath";
import type { Allowance } from "./allowance.ts";
import { isEqual, isRecord, isTruthy, order } from "./compare.ts";
import { callFunction } from "./functions.ts";
import { calculate } from "./numbers.ts";
import { codePoints } from "./string-functions.ts";

export type Expression = ReturnType<typeof compile>;
type Slice = Extract<Expression, { type: "Slice" }>;

interface Scope {
  readonly root: unknown;
  /** A field that the root has besides its own. */
  readonly wrapper: { readonly key: string | undefined; readonly text: string };
  readonly variables: ReadonlyMap<string, unknown>;
  readonly allowance: Allowance;
}

const ORDERINGS = { LT: [-1], LTE: [-1, 0], GT: [1], GTE: [0, 1] };

const BUILDERS = new Set<Expression["type"]>([
  "Slice",
  "Projection",
  "ValueProjection",
  "FilterProjection",
  "MultiSelectList",
  "MultiSelectHash",
  "Arithmetic",
  "Unary",
  "Function",
]);

export function interpret(node: Expression, value: unknown, scope: Scope): unknown {
  const result = resultOf(node, value, scope);
  return BUILDERS.has(node.type) ? scope.allowance.made(result) : result;
}

function resultOf(node: Expression, value: unknown, scope: Scope): unknown {
  const of = (child: Expression, current = value) => interpret(child, current, scope);
  const project = (items: unknown, right: Expression) =>
    Array.isArray(items)
      ? items.map((item) => of(right, item)).filter((one) => one !== null)
      : null;

  switch (node.type) {
    case "Current":
    case "Identity":
      return value;
    case "Root":
      return scope.root;
    case "Literal":
      return node.value;
    case "Field":
      if (isRecord(value) && Object.hasOwn(value, node.name)) return value[node.name];
      return node.name === scope.wrapper.key && value === scope.root ? scope.wrapper.text : null;
    case "Index":
      return Array.isArray(value) ? (value.at(node.value) ?? null) : null;
    case "Slice":
      if (typeof value === "string") return slice(codePoints(value), node).join("");
      return Array.isArray(value) ? slice(value, node) : null;
    case "Pipe":
    case "IndexExpression":
      return of(node.right, of(node.left));
    case "Subexpression": {
      const left = of(node.left);
      return left === null ? null : of(node.right, left);
    }
    case "Projection": {
      const left = of(node.left);
      const isSlice = node.left.type === "IndexExpression" && node.left.right.type === "Slice";
      return isSlice && typeof left === "string" ? of(node.right, left) : project(left, node.right);
    }
    case "ValueProjection": {
      const left = of(node.left);
      return isRecord(left) ? project(Object.values(left), node.right) : null;
    }
    case "FilterProjection": {
      const left = of(node.left);
      const kept = Array.isArray(left) && left.filter((item) => isTruthy(of(node.condition, item)));
      return project(kept, node.right);
    }
    case "Flatten": {
      const lists = of(node.child);
      if (!Array.isArray(lists)) return null;
      for (const list of lists) scope.allowance.items(Array.isArray(list) ? list.length : 1);
      return lists.flat();
    }
    case "MultiSelectList":
      return node.children.map((child) => of(child));
    case "MultiSelectHash":
      return Object.fromEntries(node.children.map((pair) => [pair.name, of(pair.value)]));
    case "OrExpression":
    case "AndExpression": {
      const left = of(node.left);
      return isTruthy(left) === (node.type === "OrExpression") ? left : of(node.right);
    }
    case "NotExpression":
      return !isTruthy(of(node.child));
    case "Ternary":
      return of(isTruthy(of(node.condition)) ? node.trueExpr : node.falseExpr);
    case "Comparator": {
      const [left, right] = [of(node.left), of(node.right)];
      if (node.name === "EQ" || node.name === "NE") {
        return isEqual(left, right) === (node.name === "EQ");
      }
      // The standard orders numbers alone, so a filter on a date would quietly match nothing.
      const sign = order(left, right);
      return sign === undefined ? null : ORDERINGS[node.name].includes(sign);
    }
    case "Arithmetic":
      return calculate(node.operator, of(node.left), of(node.right));
    case "Unary":
      return calculate(node.operator, 0, of(node.operand));
    case "Function": {
      const args = node.children.map((child) => of(child));
      return callFunction(node.name, args, scope.allowance);
    }
    case "ExpressionReference":
      return (item: unknown) => of(node.child, item);
    case "LetExpression": {
      const variables = new Map(scope.variables);
      for (const binding of node.bindings) variables.set(binding.variable, of(binding));
      return interpret(node.expression, value, { ...scope, variables });
    }
    case "Binding":
      return of(node.reference);
    case "Variable":
      return scope.variables.get(node.name);
  }
}

function slice<Item>(items: Item[], { start, stop, step }: Slice): Item[] {
  const stride = step ?? 1;
  // Counted from the other end, index i is -i - 1.
  const place = (index: number | null) =>
    index === null ? undefined : stride > 0 ? index : -index - 1;
  return (stride > 0 ? items : items.toReversed())
    .slice(place(start), place(stop))
    .filter((_item, index) => index % stride === 0);
}
