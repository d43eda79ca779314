import { type Operation, routeOf } from "./operations.ts";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/**
 * Why these path values would take the call off the route that it was classed by, if they would.
 * eve encodes `/` and `?`, but lets an empty value turn `DELETE /notes/{id}` into `DELETE /notes/`.
 */
export function routeProblem(
  operation: Operation,
  input: Readonly<Record<string, unknown>>,
  operations: Iterable<Operation>,
): string | undefined {
  const declared = operation.path.split("/");
  // A value that the app provides is not in the input, and keeps its placeholder.
  const filled = declared.map((segment) =>
    segment.replace(PLACEHOLDER, (whole, name: string) =>
      // oxlint-disable-next-line typescript/no-base-to-string -- This is how eve fills it in.
      String((Object.hasOwn(input, name) ? input[name] : undefined) ?? whole),
    ),
  );

  // Some proxies decode %2F before they resolve dots.
  const leavesRoute = (segment: string) => /^[/\\]*$|(?:^|[/\\])\.\.?(?:[/\\]|$)/.test(segment);
  const bad = filled.findIndex((segment, at) => segment !== declared[at] && leavesRoute(segment));
  if (bad >= 0) return `${declared[bad]} must not be empty, or have "." or ".." as a path step.`;

  for (const other of operations) {
    if (other.method === operation.method && takesOver(other.path.split("/"), declared, filled)) {
      return `these values spell another operation, ${routeOf(other)}. Call ${other.name} for that.`;
    }
  }
  return undefined;
}

/** OpenAPI routes `/notes/purge` to its own operation, before `/notes/{id}`. */
function takesOver(other: string[], declared: string[], filled: string[]): boolean {
  const isOpen = (segment = "") => segment.includes("{");
  // Express and ASP.NET ignore case.
  const fits = (segment: string, at: number) =>
    isOpen(segment) || segment.toLowerCase() === filled[at]?.toLowerCase();
  if (other.length !== filled.length || !other.every(fits)) return false;
  // As routers do, the first step at which only one of the two is literal decides.
  const deciding = other.findIndex((segment, at) => isOpen(segment) !== isOpen(declared[at]));
  return deciding >= 0 && !isOpen(other[deciding]);
}
