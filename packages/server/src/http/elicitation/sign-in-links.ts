import { inputRequired, UrlElicitationRequiredError } from "@modelcontextprotocol/server";
import { ACCOUNTS_PAGE } from "../../core/outcome.ts";
import type { SignIns } from "../../sign-in/pages/sign-ins.ts";
import { isLinkState } from "../../sign-in/pages/tickets.ts";
import type { RunCall } from "../run-call.ts";
import { at, takesUrls } from "./host-abilities.ts";

const INPUT = "sign_in";
// Hosts give up on a request after a minute, so a longer wait takes several.
const WAIT_MS = 50_000;

/** Makes this request's call answer with a link where it needs a sign-in, if the host takes one. */
export function withElicitation(
  runCall: RunCall,
  request: Request,
  message: unknown,
  signIns: SignIns,
  pool: string,
): RunCall {
  const era = takesUrls(request, message);
  if (!era) return runCall;
  const requestState = at(message, "params", "requestState");
  const isRepeat = typeof requestState === "string" && !isLinkState(requestState);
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
    const link = await signIns.link(request, { service, agent, person, pool });
    if (link instanceof Response) return answer;

    const isAccountsPage = service === ACCOUNTS_PAGE;
    const invitation = isAccountsPage ? "See and change your accounts." : `Sign in to ${service}.`;
    const params = { message: invitation, url: link.url };
    if (era === "legacy") {
      const text = isAccountsPage
        ? "The user must open the page of their accounts first."
        : `The user must sign in to the service "${service}" first, so nothing ran.`;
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
