// eve gives its programs a call's value alone, so the pool's note of more pages would reach nobody.
import { isObject, type JsonObject } from "@internal/helpers";
import { sessionState } from "../session-state.ts";

const MAX_TOOLS = 20;
const PUBLISHED_NAME = /^[\w-]{1,128}$/;

/** The tools that gave a program one page of a list, in the latest turn in which any did. */
const partial = sessionState<{ turn?: string | undefined; tools: string[] }>(
  "toolpool.partial-lists.v1",
  () => ({ tools: [] }),
);

/** The last turn in which `poolSuggestions` was there to put the warning in the history, where it costs no cache. */
const carriedIn = sessionState<string | null>("toolpool.partial-lists.carrier.v1", () => null);

export function notePartialList(result: JsonObject, tool: string, turn: string): void {
  const notes = isObject(result._meta) && result._meta["toolpool/notes"];
  if (!String(notes).includes("one page of") || !PUBLISHED_NAME.test(tool)) return;
  partial.set({ turn, tools: [...new Set([...toolsOf(turn), tool])].slice(-MAX_TOOLS) });
}

export function warningForHistory(turn: string | undefined): string {
  carriedIn.set(turn ?? null);
  return warning(turn);
}

export function warningForSystem(turn: string | undefined): string {
  return carriedIn.get() === turn ? "" : warning(turn);
}

/** It becomes an instruction, so it leaves out the note itself, which quotes the service. */
function warning(turn: string | undefined): string {
  const tools = toolsOf(turn).join(", ");
  return (
    tools &&
    `A program got one page of a longer list from ${tools}. Unless it read on to the last page, its result is incomplete. Outside a program, the same call gives the next page's arguments.`
  );
}

function toolsOf(turn: string | undefined): string[] {
  const noted = partial.get();
  return noted.turn === turn ? noted.tools : [];
}
