import { ToolError } from "../../../core/outcome.ts";

/** For an argument that fits its schema and still cannot be sent. `problem` is a whole sentence. */
export function refuse(problem: string): never {
  throw new ToolError("invalid_arguments", `${problem} Nothing ran.`);
}

/** Many frameworks let a query or a form override the request's method with this name. */
export function refuseMethodOverride(name: string): void {
  if (name.toLowerCase() === "_method") refuse('The name "_method" could change the operation.');
}
