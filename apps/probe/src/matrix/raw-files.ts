import { textOf } from "../rig/model.ts";
import type { Exchange } from "../rig/tap.ts";
import type { Session } from "./session.ts";

/** All that happened in some sessions, by file name. */
export function rawFiles(
  sessions: readonly Session[],
  exchanges: readonly Exchange[],
): Record<string, string> {
  const lines = (values: readonly unknown[]) =>
    values.map((value) => `${JSON.stringify(value)}\n`).join("");
  const inputs = sessions.map(({ turns }) => turns.flatMap((turn) => turn.inputs));
  // A session's last model call holds all of the others.
  const transcripts = inputs.flatMap((all) => all.slice(-1).map(textOf));
  return {
    "events.jsonl": lines(sessions.flatMap(({ events }) => events)),
    "model-inputs.jsonl": lines(inputs.flat()),
    "requests.jsonl": lines(exchanges),
    "transcripts.txt": `${transcripts.join("\n\n========\n\n")}\n`,
  };
}
