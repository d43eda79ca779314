import { exists } from "./write-files.ts";

/** eve keeps the prefix `pool__` for this connection, so an app that has it gets no `poolTools`. */
export const CONNECTION_FILE = "agent/connections/pool.ts";
export const TOOLS_FILE = "agent/tools/pool.ts";

/** The files that connect an eve agent to a pool on a server, by their paths. */
export function eveFiles(pool: string, asUser: boolean): Record<string, string> {
  const options = `{ pool: "${pool}"${asUser ? ", asUser: true" : ""} }`;
  const fileOf = (factory: string) =>
    `import { ${factory} } from "@toolpool/connections";\n\nexport default ${factory}(${options});\n`;
  // The connection is named so that it is reported as kept, and is never written.
  if (exists(CONNECTION_FILE)) {
    return { [CONNECTION_FILE]: "", "agent/instructions/pool.ts": fileOf("poolInstructions") };
  }
  return {
    [TOOLS_FILE]: fileOf("poolTools"),
    "agent/instructions/pool-suggestions.ts": fileOf("poolSuggestions"),
  };
}
