import type { CallToolResult } from "@modelcontextprotocol/server";
import type { JsonObject } from "../../core/json.ts";
import { clip } from "../../core/text.ts";
import { ToolError } from "../../core/tool-error.ts";
import { within } from "../../core/wait.ts";

export interface WriteRecord {
  readonly tool: string;
  /** The start of the arguments' JSON: enough to tell two writes of one tool apart. */
  readonly arguments: string;
  outcome: "done" | "failed" | "unknown";
}

const MAX_ARGUMENT_BYTES = 200;
const SETTLE_MS = 5000;

/** The writes that one program sent to services, in order, so that none is repeated blindly. */
export class WriteLog {
  readonly #records: WriteRecord[] = [];
  readonly #pending: Promise<unknown>[] = [];
  #isClosed = false;

  track(
    tool: string,
    args: JsonObject,
    send: () => Promise<CallToolResult>,
  ): Promise<CallToolResult> {
    // A call that was waiting for a catalog when its program ended must not slip past the report.
    if (this.#isClosed) return Promise.reject(new Error("The program has ended."));
    const call = send();
    const record: WriteRecord = {
      tool,
      arguments: clip(JSON.stringify(args), MAX_ARGUMENT_BYTES),
      outcome: "unknown",
    };
    this.#records.push(record);
    const settled = call.then(
      ({ isError }) => (isError ? "failed" : "done"),
      (error: unknown) =>
        error instanceof ToolError && error.code !== "outcome_unknown" ? "failed" : "unknown",
    );
    this.#pending.push(settled.then((outcome) => Object.assign(record, { outcome })));
    return call;
  }

  /** Gives the writes still in flight a moment to finish. Those that do not are `unknown`. */
  async report(): Promise<WriteRecord[]> {
    this.#isClosed = true;
    await within(SETTLE_MS, Promise.all(this.#pending));
    return structuredClone(this.#records);
  }
}
