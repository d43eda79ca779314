import { ToolError } from "../../../core/outcome.ts";

/** For an argument that fits its schema and still cannot be sent. `problem` is a whole sentence. */
export function refuse(problem: string): never {
  throw new ToolError("invalid_arguments", `${problem} Nothing ran.`);
}

/** Many frameworks let a query or a body override the method with this name. PHP reads "." as "_". */
export function refuseMethodOverride(name: string): void {
  if (/^ *[_.]method$/i.test(name)) refuse('The name "_method" could change the operation.');
}
