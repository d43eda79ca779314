import { isObject } from "@internal/helpers";
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/server";
import type { RunCall } from "../run-call.ts";
import type { SignIns } from "./sign-ins.ts";
import { newSecret } from "./tickets.ts";

// A host that has URL elicitation shows the link to the person, and keeps it from the model. Only a
// host that says it has is given one.

const INPUT = "sign_in";
const SESSION_PREFIX = "url-elicitation.";
// Hosts give up on a request after a minute, so a longer wait takes several.
const WAIT_MS = 50_000;

/**
 * A 2025 host states its capabilities once, and a pool keeps no sessions. So this one fact goes
 * into a session ID, which the host sends back to whichever replica it reaches.
 */
export function rememberElicitation(message: unknown, response: Response): Response {
  if (at(message, "method") === "initialize" && takesUrls(at(message, "params", "capabilities"))) {
    response.headers.set("mcp-session-id", SESSION_PREFIX + newSecret());
  }
  return response;
}

/** Makes this request's call answer with a link where it needs a sign-in, if the host takes one. */
export function withElicitation(
  runCall: RunCall,
  request: Request,
  message: unknown,
  signIns: SignIns,
): RunCall {
  const isModern = takesUrls(at(message, "params", "_meta", CLIENT_CAPABILITIES_META_KEY));
  if (!isModern && !request.headers.get("mcp-session-id")?.startsWith(SESSION_PREFIX))
    return runCall;
  const requestState = at(message, "params", "requestState");
  const isRepeat = typeof requestState === "string";
  const action = at(message, "params", "inputResponses", INPUT, "action");

  return async (call, caller) => {
    const { agent, person, signal } = caller;
    // "accept" says that the link was opened, not that the sign-in is over.
    if (isRepeat && action !== "decline" && action !== "cancel") {
      const isOver = await signIns.tickets.waitFor(
        requestState,
        AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]),
      );
      signal.throwIfAborted();
      // With no input to ask for, this only has the host call again.
      if (!isOver) return { elicitation: inputRequired({ requestState }) };
    }
    const answer = await runCall(call, caller);
    const outcome = "outcome" in answer ? answer.outcome : undefined;
    if (outcome?.status !== "needs_sign_in" || !person || isRepeat) return answer;
    const { service } = outcome;
    const link = await signIns.link(request, { service, agent, person });
    if (link instanceof Response) return answer;

    const params = { message: `Sign in to ${service}.`, url: link.url };
    if (!isModern) {
      const text = `The user must sign in to the service "${service}" first, so nothing ran.`;
      return {
        elicitation: new UrlElicitationRequiredError(
          [{ ...params, mode: "url", elicitationId: link.id }],
          text,
        ),
      };
    }
    const inputRequests = { [INPUT]: inputRequired.elicitUrl(params) };
    return { elicitation: inputRequired({ inputRequests, requestState: link.id }) };
  };
}

function takesUrls(capabilities: unknown): boolean {
  return isObject(at(capabilities, "elicitation", "url"));
}

function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}
