import type { PoolDefinition } from "./define-pool.ts";
import { createPoolInstructions } from "./pool-instructions.ts";
import type { PoolToolsOptions } from "./pool-options.ts";
import { createPoolSuggestions } from "./pool-suggestions.ts";
import { createPoolTools } from "./pool-tools.ts";

/**
 * `definePool` for the files of an eve extension, whose mount gives the tools their prefix. With
 * `handle`, every request goes to it in place of the network. It is exported for `@toolpool/eve`,
 * and is not part of the public API.
 *
 * @example
 * export default defineExtensionPool({ pool: "assistant" }, server.fetch).tools;
 */
export function defineExtensionPool(
  options: PoolToolsOptions,
  handle?: (request: Request) => Promise<Response>,
): Omit<PoolDefinition, "connection"> {
  const fetch: typeof globalThis.fetch | undefined =
    handle && ((input, init) => handle(new Request(input, init)));
  return {
    tools: createPoolTools({ ...options, guidance: false }, fetch, true),
    instructions: createPoolInstructions(options, fetch),
    suggestions: createPoolSuggestions(options, fetch),
  };
}
