import { styleText } from "node:util";
import type { Outcome } from "@fixtures/harness";

const LABEL_WIDTH = 9;
const LINE_WIDTH = 100;

/** Prints what is said and done, and keeps count of the checks that fail. */
export class Transcript {
  failures = 0;
  #scenes = 0;

  scene(title: string): void {
    this.#scenes += 1;
    console.log(`\n${styleText("bold", `${this.#scenes}. ${title}`)}`);
  }

  line(label: string, text: string, color: "cyan" | "dim" | "green" | "red" = "cyan"): void {
    const lines = text.split("\n").flatMap(wrap);
    const margin = " ".repeat(LABEL_WIDTH + 3);
    console.log(`   ${styleText(color, label.padEnd(LABEL_WIDTH))}${lines.join(`\n${margin}`)}`);
  }

  /** Shows the calls that are new since `earlier`, then the pause or the reply. */
  outcome({ calls, waiting, reply, error }: Outcome, earlier?: Outcome): void {
    for (const { callId, name, input } of calls.slice(earlier?.calls.length)) {
      // The model first finds a connection's tools through eve, which is not part of the story.
      if (name === "eve__search") continue;
      const isPaused = waiting.some(({ call }) => call?.callId === callId);
      this.line(isPaused ? "paused" : "tool", `${name} ${shown(input)}`, "dim");
    }
    if (reply) this.line("agent", reply);
    if (error) this.check(false, error);
  }

  check(holds: boolean, claim: string): void {
    if (!holds) this.failures += 1;
    this.line(holds ? "✓" : "FAILED", claim, holds ? "green" : "red");
  }
}

/** A program reads better as code than as a JSON string. */
function shown(input: unknown): string {
  const isProgram = typeof input === "object" && input !== null && "code" in input;
  return isProgram ? `\n${String(input.code)}` : JSON.stringify(input);
}

function wrap(line: string): string[] {
  const pieces = line.match(
    new RegExp(`\\S.{0,${LINE_WIDTH - LABEL_WIDTH - 4}}(?=\\s|$)|\\S+`, "g"),
  );
  return pieces ?? [];
}
