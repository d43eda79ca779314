import { sortOptions, type ToolpoolOptions } from "./options.ts";
import { planServer, STATE_DIR } from "./server-config.ts";

// The hash of no known token. The command adds an agent of its own.
const NO_TOKEN = "0".repeat(64);

/**
 * For the `toolpool` command only, which loads a mount file with this in place of `toolpool`. It
 * gives the app's pool as a server would take it, with no `config` if the pool is on a separate server.
 */
function plan(given: ToolpoolOptions): object {
  const options = sortOptions(given);
  const { lock, stateDir = STATE_DIR } = options.host;
  return { config: options.config && planServer(options, NO_TOKEN).config, lock, stateDir };
}

export default plan;
