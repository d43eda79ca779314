import { isObject } from "@internal/helpers";
import { checkCall } from "./functions.ts";
import type { Expression } from "./interpreter.ts";

/** Throws for what parses, but would fail on any data. */
export function checkExpression(node: Expression, variables: readonly string[] = []): void {
  if (node.type === "Literal") return;
  if (node.type === "Function") checkCall(node.name, node.children.length);
  if (node.type === "Slice" && node.step === 0) throw new Error("A slice's step cannot be 0");
  if (node.type === "Variable" && !variables.includes(node.name)) {
    throw new Error(`$${node.name} is not defined`);
  }
  if (node.type === "LetExpression") {
    for (const binding of node.bindings) checkExpression(binding, variables);
    checkExpression(node.expression, [...variables, ...node.bindings.map((one) => one.variable)]);
    return;
  }
  for (const child of Object.values(node).flat()) {
    if (isObject(child)) checkExpression(child as unknown as Expression, variables);
  }
}
