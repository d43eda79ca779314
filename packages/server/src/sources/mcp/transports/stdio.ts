import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { within } from "@internal/helpers";
import { type JSONRPCMessage, serializeMessage } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { spawn } from "cross-spawn";
import { readInTurns } from "../../../core/event-loop.ts";
import { Parcel, type Received } from "../../../result/parcel.ts";
import { replyTooLarge, SourceFailure } from "../../failure.ts";
import { withNetworkVariables } from "../../network/inherited-variables.ts";
import { classify } from "../classify.ts";
import { ENDLESS_BYTES, Lines } from "./lines.ts";
import { Intake, replyInPlaceOf } from "./parse-message.ts";
import type { ServiceTransport } from "./transport.ts";

export interface StdioTarget {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
  readonly cwd: string | undefined;
  readonly maxReplyBytes: number;
  /** Gets each line that is not MCP, from stdout or stderr. */
  readonly onOutput: (line: string) => void;
}

const MAX_LOG_LINE_BYTES = 64 * 1024;
const MAX_UNREAD_BYTES = 8 * 1024 ** 2;
// Past this many lines in one chunk the child is made to wait, or it would take all our time.
const FLOOD_LINES = 500;
const FLOOD_PAUSE_MS = 50;
const GRACE_MS = 1000;
// More than a full pipe can cause. A process that has left the group could go on for ever.
const MAX_LAST_PAUSES = 4;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

/**
 * A child process that speaks MCP. Unlike the SDK's transport it ends the child's whole process
 * group, since `npx` and shells leave the real server running when they are killed.
 */
export class StdioTransport implements ServiceTransport {
  readonly keepsSession = true;
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  failure: SourceFailure | undefined;
  readonly #target: StdioTarget;
  #child: ChildProcess | undefined;
  #intake: Intake | undefined;
  #drained: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #hasSpoken = false;

  constructor(target: StdioTarget) {
    this.#target = target;
  }

  async start(): Promise<void> {
    const { maxReplyBytes } = this.#target;
    const child = spawnChild(this.#target);
    this.#child = child;
    this.#drained = new Promise((resolve) => child.on("close", resolve));
    child.on("exit", (code, signal) =>
      this.#fail(new SourceFailure("exited", `its process ended with ${signal ?? `code ${code}`}`)),
    );
    // A broken pipe means that the child has gone, and "exit" says so.
    child.stdin?.on("error", () => {});
    if (child.stdout && child.stderr) {
      const intake = new Intake(child.stdout);
      const replies = { maxBytes: maxReplyBytes, excessBytes: ENDLESS_BYTES };
      const log = { maxBytes: MAX_LOG_LINE_BYTES, excessBytes: Number.POSITIVE_INFINITY };
      const onLine = (line: Received) =>
        line instanceof Parcel
          ? this.#receiveLarge(line, intake)
          : this.#receive(line.trim(), intake);
      const onLogLine = (line: Received) =>
        this.#print(line instanceof Parcel ? line : line.trim());
      this.#intake = intake;
      child.stdout.on("error", (error) => this.#fail(classify(error)));
      readLines(child.stdout, new Lines(replies, onLine), intake);
      readLines(child.stderr, new Lines(log, onLogLine));
    }
    await once(child, "spawn").catch(({ code }: NodeJS.ErrnoException) => {
      throw new SourceFailure(
        "cannot_start",
        `it could not start: ${code}; check "command" and "cwd"`,
      );
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#closing) throw new SourceFailure("session_expired", "its process has ended");
    const input = this.#child?.stdin;
    if (input && input.writableLength > MAX_UNREAD_BYTES) {
      throw new SourceFailure("rate_limited", "its process is not reading its input");
    }
    // JSON allows these two in a string, but a program that uses Node's readline ends the line there.
    const escape = (separator: string) => `\\u${separator.charCodeAt(0).toString(16)}`;
    input?.write(serializeMessage(message).replace(/[\u2028\u2029]/g, escape));
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop();
    return this.#closing;
  }

  #receive(line: string, intake: Intake): void {
    // A banner with no line break of its own runs into the first reply.
    const start = this.#hasSpoken ? 0 : Math.max(0, line.indexOf('{"'));
    intake.take(line.slice(start), (message) => {
      // After other text, a request is only the child's log of one of ours.
      if (!message || (start > 0 && "method" in message)) return this.#print(line);
      this.#print(line.slice(0, start));
      this.#hasSpoken = true;
      this.onmessage?.(message);
    });
  }

  /** An oversize line fails the one request that it answers. */
  #receiveLarge(line: Parcel, intake: Intake): void {
    const use = (message: JSONRPCMessage | undefined) =>
      message ? this.onmessage?.(message) : this.#print(line);
    if (line.isCut) use(replyInPlaceOf(line, replyTooLarge(this.#target.maxReplyBytes)));
    else intake.take(line, use);
  }

  /** A large line is not shown in part, since a secret that the cut ran through would go unredacted. */
  #print(line: Received): void {
    const isLeftOut = line instanceof Parcel;
    const text = isLeftOut ? `(a line of ${line.length} bytes, which was left out)` : line;
    if (text) this.#target.onOutput(text);
  }

  #fail(failure: SourceFailure): void {
    this.failure ??= failure;
    void this.close();
  }

  /** Asks, then insists: end of input, SIGTERM, SIGKILL. */
  async #stop(): Promise<void> {
    this.#child?.stdin?.end();
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      await within(GRACE_MS, this.#drained);
      this.#signal(signal);
    }
    // Its output is paused while a large reply is parsed, and the pipe may hold more replies.
    for (let left = MAX_LAST_PAUSES; left > 0 && this.#child?.stdout?.isPaused(); left -= 1) {
      await this.#intake?.backlog;
      await within(GRACE_MS, this.#drained);
    }
    await this.#intake?.done().catch(() => {});
    this.#child?.stdout?.destroy();
    this.#child?.stderr?.destroy();
    this.onclose?.();
  }

  #signal(signal: NodeJS.Signals): void {
    const pid = this.#child?.pid;
    if (pid === undefined) return;
    try {
      if (HAS_PROCESS_GROUPS) process.kill(-pid, signal);
      else this.#child?.kill(signal);
    } catch {
      // The whole group has already ended.
    }
  }
}

function readLines(stream: Readable, lines: Lines, intake?: Intake): void {
  readInTurns(stream, (chunk) => {
    const isFlood = lines.add(chunk) > FLOOD_LINES;
    return isFlood ? sleep(FLOOD_PAUSE_MS).then(() => intake?.backlog) : intake?.backlog;
  });
  stream.on("end", () => lines.end()).on("close", () => lines[Symbol.dispose]());
}

function spawnChild({ command, args, env, cwd }: StdioTarget): ChildProcess {
  try {
    return spawn(command, [...args], {
      cwd,
      env: { ...getDefaultEnvironment(), ...withNetworkVariables(env) },
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
  } catch (error) {
    // A missing program is reported later, as an event. A host that allows none throws here.
    const { code } = error as NodeJS.ErrnoException;
    throw new SourceFailure(
      "cannot_start",
      `it could not start: ${code}; check "command" and "cwd", and that this host allows child processes`,
    );
  }
}
