import { isObject, parseJson, SHOWS_LINKS } from "@internal/helpers";
import { inputRequired, UrlElicitationRequiredError } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Person, Resumption } from "../../core/call-context.ts";
import { type LinkRequest, PAUSE_CALL, resultOf } from "../../core/outcome.ts";
import {
  isLinkState,
  type NotedLinks,
  newSecret,
  STATE_PREFIX,
  type Tickets,
} from "../../sign-in/pages/tickets.ts";
import { MODERN_VERSION } from "../direct-request.ts";
import type { Answer, Elicited } from "../run-call.ts";
import { at, takesUrls } from "./host-abilities.ts";

// A service may answer a call with a link for the person. It goes to the host, and never into a result.

const resumption = z.object({
  service: z.string(),
  call: z.string(),
  retry: z.object({
    requestState: z.string().optional(),
    inputResponses: z.record(z.string(), z.object({ action: z.literal("accept") })).optional(),
  }),
});

const DECLINED: Answer = {
  outcome: {
    status: "failed",
    effect: "none",
    code: "input_required",
    message:
      "The user did not open the service's page, so the call did not go on. Do not repeat it unless they ask.",
  },
  outputSchema: undefined,
};

/** One call, and the request that it came in. */
interface LinkedCall {
  readonly request: Request;
  readonly message: unknown;
  readonly pool: string;
  readonly person: Person | undefined;
  readonly tickets: Tickets;
  readonly run: (resumption?: Resumption) => Promise<Answer | Elicited>;
}

/** The answer to a call that a host sends again once it has shown the links, if this is such a call. */
export async function resumeAfterLinks(call: LinkedCall): Promise<Answer | Elicited | undefined> {
  const state = at(call.message, "params", "requestState");
  if (!isLinkState(state)) return undefined;
  if (isDeclined(at(call.message, "params", "inputResponses"))) return DECLINED;
  // Such a host shows links itself, so it is never paused for a person.
  return handOverLinks(await call.run(resumptionIn(state)), { ...call, person: undefined });
}

/** Hands the links that an answer asks for to the host, in the way that the host has. */
export async function handOverLinks(
  first: Answer | Elicited,
  { request, message, pool, person, tickets, run }: LinkedCall,
): Promise<Answer | Elicited> {
  let answer = first;
  let asked = linkRequestIn(answer);
  if (!asked) return answer;
  if (takesUrls(request, message) || at(message, "params", "_meta", SHOWS_LINKS) === true) {
    return elicit(asked, request.headers.get("mcp-protocol-version") === MODERN_VERSION);
  }

  // eve's own connection can only pause. It asks for the link, and says when it was opened, apart.
  if (!person) return answer;
  const owner = [pool, person.key];
  const opened = await tickets.takeNote<string>("opened", owner).catch(() => {});
  const goesOn = opened ? resumptionIn(opened) : undefined;
  if (goesOn && goesOn.call === asked.resumption?.call) {
    answer = await run(goesOn);
    asked = linkRequestIn(answer);
  }
  if (!asked || !("outcome" in answer)) return answer;
  const note: NotedLinks = { service: asked.service, links: asked.links, state: stateOf(asked) };
  try {
    await tickets.keepNote("asked", owner, note);
  } catch {
    return answer;
  }
  const result = resultOf(answer.outcome);
  const paused = { ...result, _meta: { ...result._meta, ...PAUSE_CALL } };
  return { ...answer, outcome: { status: "complete", result: paused } };
}

function elicit(asked: LinkRequest, isModern: boolean): Elicited {
  if (!isModern) {
    const elicitations = asked.links.map((link) => ({
      ...link,
      mode: "url" as const,
      elicitationId: newSecret(),
    }));
    const text = `The service "${asked.service}" needs the user to open a page first.`;
    return { elicitation: new UrlElicitationRequiredError(elicitations, text) };
  }
  const inputRequests = Object.fromEntries(
    asked.links.map((link, index) => [`link_${index + 1}`, inputRequired.elicitUrl(link)]),
  );
  return { elicitation: inputRequired({ inputRequests, requestState: stateOf(asked) }) };
}

function linkRequestIn(answer: Answer | Elicited): LinkRequest | undefined {
  return "outcome" in answer && answer.outcome.status === "failed"
    ? answer.outcome.asks
    : undefined;
}

/** The host carries it, so that any replica can go on. A service must distrust its own state anyway. */
function stateOf({ resumption }: LinkRequest): string {
  return STATE_PREFIX + Buffer.from(JSON.stringify(resumption ?? null)).toString("base64url");
}

function resumptionIn(state: string): Resumption | undefined {
  const json = Buffer.from(state.slice(STATE_PREFIX.length), "base64url").toString();
  return resumption.safeParse(parseJson(json)).data;
}

function isDeclined(responses: unknown): boolean {
  const answers = isObject(responses) ? Object.values(responses) : [];
  return answers.length === 0 || answers.some((answer) => at(answer, "action") !== "accept");
}
