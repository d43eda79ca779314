import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "@fixtures/harness";
import type { Vercel } from "@fixtures/vercel";
import type { Transcript } from "../transcript.ts";
import type { VercelBackend } from "./backend.ts";
import { converse, signIn, tokenFor } from "./callers.ts";
import { eventOf, forward, PROVIDERS, type Provider, repliesOn } from "./triggers.ts";

const REPLY_TIMEOUT_MS = 60_000;

/** The tour with no stored secret. Each check reads what the services and stand-ins saw. */
export async function playScenes(
  agentUrl: string,
  { vercel, data }: VercelBackend,
  transcript: Transcript,
): Promise<void> {
  const lead = await converse(agentUrl, await tokenFor(vercel, "lead"));
  async function say(message: string): Promise<Outcome> {
    transcript.line("lead", message);
    const outcome = await lead.say(message);
    transcript.outcome(outcome);
    return outcome;
  }
  const writeTokens = () =>
    vercel.connect.tokenRequests.filter(({ scopes }) => scopes.some((s) => s.endsWith(":write")));

  transcript.scene("OIDC admits the agent to the pool, and Connect admits the pool to the CRM");
  const lookup = await say("Which plan is Harbor Ferries on?");
  const plan = data.customers.find(({ name }) => name === "Harbor Ferries")?.plan;
  transcript.check(!!plan && lookup.reply.includes(plan), "The answer matches the CRM.");

  transcript.scene("Only an approved write gets a token that can write");
  const asked = await say("Open a ticket for Harbor Ferries: Invoices show the old address");
  transcript.check(writeTokens().length === 0, "So far, no token can write.");
  transcript.line("lead", "(approves)");
  transcript.outcome(await lead.answer(asked, "approve"), asked);
  transcript.check(writeTokens().length === 1, "One now can.");

  transcript.scene("A person signs in to their own notes");
  const paused = await say("Call notes__list_notes");
  transcript.line("lead", "(opens the sign-in link)");
  const notes = await signIn(lead, paused);
  transcript.outcome(notes, paused);
  transcript.check(
    data.notebooks.lead.every((note) => notes.reply.includes(note)),
    "The turn went on, with this person's notes.",
  );

  transcript.scene("Connect forwards events from Slack, GitHub and Linear");
  const question = "Which plan is Harbor Ferries on?";
  for (const provider of PROVIDERS) {
    const event = eventOf(provider, question);
    const unsigned = await forward(agentUrl, provider, event);
    transcript.check(unsigned.status === 401, "Without Connect's token, the event is refused.");
    transcript.line(provider, question);
    await forward(agentUrl, provider, event, await vercel.oidcToken());
    const reply = await firstReply(vercel, provider);
    transcript.line("agent", reply);
    transcript.check(!!plan && reply.includes(plan), "The reply went out with a Connect token.");
  }
}

async function firstReply(vercel: Vercel, provider: Provider): Promise<string> {
  for (const giveUpAt = Date.now() + REPLY_TIMEOUT_MS; Date.now() < giveUpAt; await sleep(100)) {
    const [reply] = repliesOn(vercel, provider);
    if (reply) return reply.text;
  }
  return "(no reply)";
}
