import { isObject } from "@internal/helpers";

/** What a call does, once eve's prefix and the pool's wrappers are taken off. */
export interface RealCall {
  /** Absent for a tool that belongs to no connection. */
  readonly connection: string | undefined;
  /** As the pool publishes it, such as `crm__write__add_note`. */
  readonly published: string;
  /** Without the write marker, such as `crm__add_note`. */
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** Whether this is the pool's `execute_code`. */
  readonly isProgram: boolean;
  /** Whether it may run a tool that cannot be seen: a program, or a wrapper of another shape. */
  readonly isOpaque: boolean;
}

export const WRITE_MARKER = "__write__";
const WRAPPERS = new Set(["call_tool", "call_write_tool"]);
const PROGRAM = "execute_code";

export function realCall(toolName: string, toolInput: unknown): RealCall {
  const [connection, listed] = splitConnection(toolName);
  const outer = isObject(toolInput) ? toolInput : {};
  const { name, arguments: inner = {} } = outer;
  const isWrapper = connection !== undefined && WRAPPERS.has(listed);
  const isWrapped = isWrapper && typeof name === "string" && isObject(inner);
  const published = isWrapped ? name : listed;
  const last = published.split("__").at(-1) ?? "";
  return {
    connection,
    published,
    tool: published.replace(WRITE_MARKER, "__"),
    input: isWrapped ? inner : outer,
    isProgram: connection !== undefined && listed === PROGRAM,
    isOpaque: connection !== undefined && (WRAPPERS.has(last) || last === PROGRAM),
  };
}

/**
 * eve does not say where a connection's name ends. It is one part, or `<mount>__<name>` in an
 * extension, which shows by the place of the write marker or of the pool's own tool.
 */
function splitConnection(toolName: string): [connection: string | undefined, listed: string] {
  const parts = toolName.split("__");
  if (parts.length === 1) return [undefined, toolName];
  const [, , third = "", fourth] = parts;
  const isMounted =
    parts.length === 3
      ? WRAPPERS.has(third) || third === PROGRAM
      : parts.length > 4 && third !== "write" && fourth === "write";
  const length = isMounted ? 2 : 1;
  return [parts.slice(0, length).join("__"), parts.slice(length).join("__")];
}
