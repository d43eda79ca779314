import { hash } from "node:crypto";
import type { PoolRequest } from "./pool-request.ts";
import { sessionState } from "./session-state.ts";

// They travel with every step of the session.
const MAX_COPIES = 4;

export type PoolAndCaller = Pick<PoolRequest, "url" | "scope">;

/** Gives what the model is to be shown, from what it was last shown of this pool for this caller. */
type Keep<Value> = (
  request: PoolAndCaller,
  next: (shown: Value | undefined) => Value | undefined,
) => Value | undefined;

/**
 * Keeps a part of the prompt with the conversation. A change to the tools or the system text loses
 * the provider's cache of all that follows, which is the whole history.
 */
export function conversationCopies<Value>(name: string): Keep<Value> {
  const copies = sessionState<{ key: string; value: Value }[]>(name, () => []);
  return ({ url, scope }, next) => {
    const all = copies.get();
    const key = hash("sha256", JSON.stringify([url.href, scope]), "base64url");
    const shown = all.find((copy) => copy.key === key)?.value;
    const value = next(shown);
    if (JSON.stringify(value) === JSON.stringify(shown)) return shown;
    const others = all.filter((copy) => copy.key !== key);
    copies.set((value === undefined ? others : [...others, { key, value }]).slice(-MAX_COPIES));
    return value;
  };
}
