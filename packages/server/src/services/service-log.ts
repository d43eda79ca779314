import type { Logger } from "../core/logger.ts";
import { clip } from "../core/text.ts";
import { createMemoryCounter } from "../store/memory-counter.ts";
import { ProgramOutput } from "./program-output.ts";
import type { Session } from "./session.ts";
import type { Listed } from "./session-host.ts";
import type { ToolSet } from "./tool-set.ts";

export interface ServiceLog {
  /** A local program's last error, and the last lines that it printed. */
  readonly output: readonly string[];
  readonly settled: (session: Session, before: Listed, isLister: boolean) => void;
  readonly printed: (session: Session, line: string) => void;
}

const MAX_LOGGED_BYTES = 500;
const MAX_LOGGED_NAMES = 50;
const MAX_PRINTED_LINES_A_MINUTE = 1000;

/** A service's words, fit for the operator to read. */
export function forOperator({ credential }: Session, text: string): string {
  return clip(credential.redact(text), MAX_LOGGED_BYTES);
}

/** What the operator is told about one service. */
export function serviceLog(service: string, logger: Logger): ServiceLog {
  const warn = (fields: object, message: string) => logger.warn({ service, ...fields }, message);
  const count = createMemoryCounter();
  const output = new ProgramOutput();
  const reported = new WeakSet<ToolSet>();
  let warned: readonly string[] = [];

  function ready({ tools, flawed, withheld }: ToolSet, instructions: boolean): void {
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
  }

  return {
    get output() {
      return output.lines;
    },
    settled(session, before, isLister) {
      const { catalog, failure, owner } = session;
      if (failure) {
        if (failure.message === before.failure?.message) return;
        const reason = forOperator(session, failure.message);
        const whose = { agent: owner?.agent, person: owner?.person?.id };
        const cause = failure.kind === "exited" ? { cause: "exited" } : {};
        if (isLister) warn({ reason, ...cause }, "A service is unavailable. Trying again.");
        else warn({ ...whose, reason, ...cause }, "A service is unavailable to one caller.");
      } else if (catalog) {
        const { toolSet, withholdsInstructions } = catalog;
        // Thousands of owners may be listed the same tools.
        const isNews = !isLister
          ? !reported.has(toolSet)
          : before.failure ||
            toolSet !== before.catalog?.toolSet ||
            withholdsInstructions !== before.catalog.withholdsInstructions;
        reported.add(toolSet);
        if (isNews) ready(toolSet, withholdsInstructions);
        for (const warning of catalog.warnings.filter((text) => !warned.includes(text))) {
          warn({ warning }, "A service needs a look.");
        }
        warned = catalog.warnings;
      }
    },
    printed(session, text) {
      const excess = count(service, 60_000).count - MAX_PRINTED_LINES_A_MINUTE;
      if (excess === 1) warn({}, "A service prints too much. The rest of this minute is left out.");
      if (excess > 0) return;
      const line = forOperator(session, text);
      logger.info({ service, line }, "A service printed");
      output.add(line);
    },
  };
}
