import type { Logger } from "../../core/logger.ts";
import { clip } from "../../core/text.ts";
import type { ServiceCatalog } from "../../sources/mcp/list-tools.ts";
import { createMemoryCounter } from "../../store/memory-counter.ts";

interface ServiceLog {
  readonly ready: (catalog: ServiceCatalog) => void;
  readonly failed: (failure: Error) => void;
  readonly paused: () => void;
  readonly printed: (line: string) => void;
  readonly noToken: (problem: object) => void;
}

const MAX_LOGGED_BYTES = 500;
const MAX_LOGGED_NAMES = 50;
const MAX_PRINTED_LINES_A_MINUTE = 1000;

/** What the operator is told about one service. */
export function serviceLog(
  service: string,
  logger: Logger,
  redact: (text: string) => string,
): ServiceLog {
  const forLog = (text: string) => clip(redact(text), MAX_LOGGED_BYTES);
  const warn = (fields: object, message: string) => logger.warn({ service, ...fields }, message);
  const count = createMemoryCounter();
  return {
    ready({ tools, flawed, withheld = [], withholdsInstructions: instructions }) {
      logger.info({ service, tools: tools.size }, "A service is ready");
      if (flawed.repaired.length + flawed.dropped.length > 0) {
        warn(flawed, "A service listed tools that are not valid MCP");
      }
      if (withheld.length > 0 || instructions) {
        const names = withheld.slice(0, MAX_LOGGED_NAMES).map(({ definition }) => definition.name);
        warn(
          { withheld: names, count: withheld.length, instructions },
          "A service differs from the lock, and what differs is withheld. Review it with toolpool lock --check.",
        );
      }
    },
    failed: ({ message }) =>
      warn({ reason: forLog(message) }, "A service is unavailable. Trying again."),
    paused: () =>
      warn({}, "A service fails every call. Most are now refused at once, until one succeeds."),
    printed(line) {
      const excess = count(service, 60_000).count - MAX_PRINTED_LINES_A_MINUTE;
      if (excess <= 0) logger.info({ service, line: forLog(line) }, "A service printed");
      if (excess === 1) warn({}, "A service prints too much. The rest of this minute is left out.");
    },
    noToken: (problem) => warn(problem, "A service's auth adapter gave no token"),
  };
}
