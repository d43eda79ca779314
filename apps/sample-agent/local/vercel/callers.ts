import { Conversation, type Outcome } from "@fixtures/harness";
import type { Vercel } from "@fixtures/vercel";
import { PEOPLE_ISSUER } from "./backend.ts";

/** A token that stands for a person. */
export function tokenFor(vercel: Vercel, person: string): Promise<string> {
  return vercel.oidcToken({ external_sub: person, external_iss: PEOPLE_ISSUER });
}

export function converse(agentUrl: string, bearer: string): Promise<Conversation> {
  return Conversation.open({ baseUrl: agentUrl, auth: { bearer } });
}

/** Opens the link of a paused turn as a browser would, and follows the turn to its end. */
export async function signIn(
  conversation: Conversation,
  paused: Outcome,
  query = "",
): Promise<Outcome> {
  const url = paused.waiting[0]?.request.signIn?.url;
  if (!url) throw new Error(`The turn is not waiting for a sign-in. ${paused.reply}`);
  await fetch(url + query);
  return conversation.finish(paused);
}
