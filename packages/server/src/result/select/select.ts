import { createContext, Script } from "node:vm";
import { ThreadError } from "@internal/threads";
import type { Caller } from "../../core/call-context.ts";
import { isLarge, ownTurn } from "../../core/event-loop.ts";
import { FairSlots } from "../../limits/fair-slots.ts";
import { JobThread } from "../thread.ts";
import { evaluate, type Selected, type Selection } from "./evaluate.ts";

const INLINE_TIMEOUT_MS = 100;
const THREAD_TIMEOUT_MS = 10_000;
const MAX_WAIT_MS = 120_000;

// A caller chooses a selection's cost, so no other job waits behind one, and callers take turns.
const thread = new JobThread();
const turns = new FairSlots();
turns.configure({ slots: 1, maxWaiting: 7, hasSeveralAgents: true });

// Only for its time limit: it is the one way to interrupt code on this thread.
const timed = { script: new Script("run()"), context: createContext() };

/**
 * Applies a JMESPath expression to a result's whole text. It rejects only if the caller leaves.
 *
 * A result under 256 KiB is first tried on the main thread, for 100 ms. Other work takes turns on a
 * thread of its own, where each caller can have seven selections waiting.
 */
export async function select(
  expression: string,
  text: string,
  caller: Caller,
  wrapperKey?: string,
): Promise<Selected> {
  const selection = { expression, text, wrapperKey };
  const quick = isLarge(text.length) ? undefined : await tryInline(selection);
  if (quick) return quick;
  if (!(await turns.acquire(caller, MAX_WAIT_MS))) {
    caller.signal.throwIfAborted();
    return { problem: "Too many large selections are waiting. Try again shortly." };
  }
  try {
    const limits = { bytes: text.length, timeoutMs: THREAD_TIMEOUT_MS, signal: caller.signal };
    return await thread.run("select", selection, limits);
  } catch (error) {
    if (!(error instanceof ThreadError)) throw error;
    const isSlow = error.code === "timeout";
    return { problem: isSlow ? `It took over ${THREAD_TIMEOUT_MS / 1000} s.` : error.message };
  } finally {
    turns.release(caller);
  }
}

/** Most selections are over long before a thread could have started. */
async function tryInline(selection: Selection): Promise<Selected | undefined> {
  await ownTurn();
  timed.context.run = () => evaluate(selection);
  try {
    return timed.script.runInContext(timed.context, { timeout: INLINE_TIMEOUT_MS });
  } catch {
    return undefined;
  } finally {
    timed.context.run = undefined;
  }
}
