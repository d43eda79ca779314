import { emptySessionView } from "eve/events";

/**
 * Runs a dynamic definition outside eve, with a memo that keeps nothing. Whatever depends on eve's
 * own memo is tested on the built app in fixtures/test-agent.
 */
export function evaluate(
  definition: any,
  { caller = null as object | null, sessionId = "s1", turnId = "turn_0", message = "" } = {},
) {
  return definition[Symbol.for("eve.dynamic")]({
    session: { id: sessionId, auth: { current: caller, initiator: caller } },
    turn: { id: turnId, input: [{ kind: "text", text: message }] },
    view: emptySessionView(),
    messages: async () => [],
    memo: async (_key: unknown, run: any) => run({ abortSignal: new AbortController().signal }),
  });
}

export function user(principalId: string, issuer = "https://idp.test") {
  return { principalType: "user", principalId, issuer, authenticator: "oidc", attributes: {} };
}
