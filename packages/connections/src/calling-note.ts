import { PoolConfigError } from "./errors.ts";

const CONNECTION_NAME = /^[a-z][\w-]{0,63}$/i;

/**
 * An endpoint's guidance spells its tools as the endpoint does, while eve knows them only by the
 * connection's prefix, behind `eve__tool`. This goes before the guidance and says so.
 */
export function callingNote(connection: unknown): string {
  if (typeof connection !== "string" || !CONNECTION_NAME.test(connection)) {
    throw new PoolConfigError(
      "invalid_option",
      '"connection" must be the name of the connection\'s file, such as "pool" for agent/connections/pool.ts.',
    );
  }
  return `Call a tool that the guidance below names through eve__tool, as ${connection}__<tool>, with no eve__search first. A name inside a tool's arguments or a program takes no such prefix.`;
}
