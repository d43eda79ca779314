/**
 * Runs inside the engine. It sets up `tools` and `console`, and gives back the function that runs a
 * program. A program that tampers with what this uses can only confuse itself.
 */
export const PRELUDE = `(call, log, succeed, fail) => {
  const { parse, stringify } = JSON;

  const callTool = async (name, args = {}) => {
    // Made now, while the program's line is still on the stack.
    const failure = new Error();
    const { value, error } = parse(await call(name, stringify(args) ?? "null"));
    if (!error) return value;
    const prefix = error.code ? name + " failed with " + error.code : name + " failed";
    throw Object.assign(failure, error, { name: prefix });
  };
  // "then" and "toJSON" are what await and stringify look for on any object.
  const isToolName = (key) => typeof key === "string" && key !== "then" && key !== "toJSON";
  globalThis.tools = new Proxy({}, {
    get: (_, key) => (isToolName(key) ? (args) => callTool(key, args) : undefined),
  });

  // Plain JSON would turn a Map or a Set into {} without a word.
  const toJson = (value) => stringify(value, (_, item) =>
    item instanceof Map ? Object.fromEntries(item)
    : item instanceof Set ? [...item]
    : item instanceof Error || typeof item === "bigint" ? String(item)
    : item);
  const show = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? toJson(value) : String(value);
    } catch {
      return "[unprintable]";
    }
  };
  const write = (...values) => log(values.map(show).join(" "));
  globalThis.console = { log: write, info: write, warn: write, error: write, debug: write };

  return async (program) => {
    try {
      const value = await program();
      succeed(toJson(typeof value === "function" ? await value() : value) ?? "null");
    } catch (error) {
      fail(show(error), String(error?.stack));
    }
  };
}`;
