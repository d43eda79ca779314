import { isObject } from "./checks.ts";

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
}

export const WRITE_MARKER = "__write__";
const WRAPPERS = new Set(["call_tool", "call_write_tool"]);

export function realCall(toolName: string, toolInput: unknown): RealCall {
  const [connection, listed] = splitPrefix(toolName);
  const outer = isObject(toolInput) ? toolInput : {};
  const { name, arguments: inner = {} } = outer;
  const isWrapped =
    connection !== undefined && WRAPPERS.has(listed) && typeof name === "string" && isObject(inner);
  const published = isWrapped ? name : listed;
  return {
    connection,
    published,
    tool: published.replace(WRITE_MARKER, "__"),
    input: isWrapped ? inner : outer,
    isProgram: connection !== undefined && listed === "execute_code",
  };
}

/** Splits `<prefix>__<rest>` at the first `__`. A connection's name cannot hold one. */
export function splitPrefix(name: string): [prefix: string | undefined, rest: string] {
  const at = name.indexOf("__");
  return at > 0 ? [name.slice(0, at), name.slice(at + 2)] : [undefined, name];
}
