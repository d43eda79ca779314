// Options that Toolpool's factories and the Connecta preset both take.
import { kindOf } from "./errors.ts";

type Invalid = (message: string) => Error;

const CONNECTION_NAME = /^[a-z][\w-]{0,63}$/i;

/**
 * Checks a `when` option, and gives a test that never throws. Only `true` passes it.
 *
 * @example const isWanted = whenTest(options.when, (message) => new TypeError(message));
 */
export function whenTest<Context>(
  when: ((ctx: Context) => unknown) | undefined,
  invalid: Invalid,
): (ctx: Context) => Promise<boolean> {
  if (when === undefined) return async () => true;
  if (typeof when !== "function") {
    throw invalid(
      '"when" must be a function of the session, such as "(ctx) => ctx.session.auth.current !== null".',
    );
  }
  return async (ctx) => {
    try {
      return (await when(ctx)) === true;
    } catch (error) {
      console.warn(`[toolpool] "when" threw (${kindOf(error)}), so the pool was left out.`);
      return false;
    }
  };
}

/**
 * An endpoint's guidance spells its tools as the endpoint does, while eve knows them only by the
 * connection's prefix, behind `eve__tool`. This goes before the guidance and says so.
 *
 * @example callingNoteFor("pool", (message) => new TypeError(message))
 */
export function callingNoteFor(connection: unknown, invalid: Invalid): string {
  if (typeof connection !== "string" || !CONNECTION_NAME.test(connection)) {
    throw invalid(
      '"connection" must be the name of the connection\'s file, such as "pool" for agent/connections/pool.ts.',
    );
  }
  return `Call a tool that the guidance below names through eve__tool, as ${connection}__<tool>, with no eve__search first. A name inside a tool's arguments or a program takes no such prefix.`;
}

/**
 * `eve build` checks no types, so a misspelt `gateWrites` would silently let writes through.
 *
 * @example checkOptionNames(options, { url: true }, (message) => new TypeError(message));
 */
export function checkOptionNames(options: object, known: object, invalid: Invalid): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return;
  throw invalid(
    `"${unknown}" is not an option. The options are: ${Object.keys(known).join(", ")}.`,
  );
}
