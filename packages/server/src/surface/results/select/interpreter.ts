import { isObject } from "@internal/helpers";
import { TreeInterpreter } from "@jmespath-community/jmespath";
import { type Budget, CHARACTERS_PER_STEP } from "./budget.ts";
import { exactFunctions, order } from "./functions.ts";

type Interpreter = typeof TreeInterpreter;
type Node = Parameters<Interpreter["visit"]>[0];
type Value = ReturnType<Interpreter["search"]>;

// The library builds a whole function table for each `let`.
const STEPS_PER_SCOPE = 200;
const COMPARISONS_PER_STEP = 64;
const ORDERINGS = { LT: [-1], LTE: [-1, 0], GT: [1], GTE: [0, 1] };

/**
 * An interpreter of the library's, for one expression, that pays for each step from `budget`.
 *
 * @example createInterpreter(new Budget(1000, 50)).search(compile("a"), { a: 1 }) // 1
 */
export function createInterpreter(budget: Budget): Interpreter {
  // The library exports one shared instance, and not its class.
  return adapt(new (TreeInterpreter.constructor as new () => Interpreter)(), budget);
}

function adapt(interpreter: Interpreter, budget: Budget): Interpreter {
  const { runtime } = interpreter;
  const plainVisit = interpreter.visit.bind(interpreter);
  const plainWithScope = interpreter.withScope.bind(interpreter);
  const plainCall = runtime.callFunction.bind(runtime);
  const literal = (value: unknown) => ({ type: "Literal", value: value as Value }) as const;

  function visit(node: Node, value: unknown): unknown {
    budget.spend(1);
    switch (node.type) {
      case "Field":
        return isObject(value) && Object.hasOwn(value, node.name) ? value[node.name] : null;
      case "Slice":
        budget.spend(lengthOf(value));
        return plainVisit(node, value as Value);
      case "Flatten": {
        const list = visit(node.child, value);
        if (Array.isArray(list)) for (const item of list) budget.spend(1 + lengthOf(item));
        return plainVisit({ ...node, child: literal(list) }, null);
      }
      case "Comparator": {
        const [left, right] = [visit(node.left, value), visit(node.right, value)];
        budget.spendOn(left);
        if (node.name === "EQ" || node.name === "NE") {
          return plainVisit({ ...node, left: literal(left), right: literal(right) }, null);
        }
        // The standard orders numbers alone, so a filter on a date would quietly match nothing.
        const sign = order(left, right);
        return sign === undefined ? null : ORDERINGS[node.name].includes(sign);
      }
      default:
        return plainVisit(node, value as Value);
    }
  }

  // A scope starts out with its parent's table, whose functions cannot see the scope's variables.
  runtime._functionTable = new (runtime.constructor as new (of: Interpreter) => typeof runtime)(
    interpreter,
  )._functionTable;
  for (const [name, [signature, run]] of Object.entries(exactFunctions(visit))) {
    runtime.registerFunction(name, run as never, signature, { override: true });
  }
  runtime.callFunction = (name, args) => {
    budget.spendOn(name === "length" && Array.isArray(args[0]) ? null : args);
    budget.spend(extraSteps(name, args));
    const isLongInteger = name === "type" && typeof args[0] === "bigint";
    return isLongInteger ? "number" : plainCall(name, args);
  };
  interpreter.visit = visit as Interpreter["visit"];
  interpreter.withScope = (scope) => {
    budget.spend(STEPS_PER_SCOPE);
    return adapt(plainWithScope(scope), budget);
  };
  return interpreter;
}

/** What a function can cost beyond the size of its arguments. */
function extraSteps(name: string, [first, second, third]: readonly unknown[]): number {
  const [a, b] = [lengthOf(first), lengthOf(second)];
  const searching =
    typeof first === "string" && typeof second === "string" ? (a * b) / COMPARISONS_PER_STEP : 0;
  switch (name) {
    case "join":
      return (a * b) / CHARACTERS_PER_STEP;
    case "pad_left":
    case "pad_right":
      return Number(second) / CHARACTERS_PER_STEP;
    case "replace":
      return searching + (a / Math.max(1, b)) * (1 + lengthOf(third) / CHARACTERS_PER_STEP);
    default:
      return searching;
  }
}

function lengthOf(value: unknown): number {
  return typeof value === "string" || Array.isArray(value) ? value.length : 0;
}
