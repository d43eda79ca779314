import { randomUUID } from "node:crypto";
import type { Vercel } from "@fixtures/vercel";
import { z } from "zod";

export const PROVIDERS = ["slack", "github", "linear"] as const;
export type Provider = (typeof PROVIDERS)[number];

interface Reply {
  readonly thread: string;
  readonly text: string;
}

/** A person's question, in the provider's own webhook body. `thread` is where they ask it. */
export function eventOf(provider: Provider, text: string, thread = 1): object {
  if (provider === "slack") {
    const ts = (Date.now() / 1000).toFixed(6);
    const place = { user: "U1", channel: `C${thread}`, ts };
    const event = { type: "app_mention", ...place, text: `<@UBOT> ${text}` };
    return { type: "event_callback", team_id: "T1", event_id: `Ev${randomUUID()}`, event };
  }
  if (provider === "github") {
    const user = { id: 1, login: "member", type: "User" };
    return {
      action: "created",
      issue: { number: thread },
      comment: { id: thread, user, author_association: "MEMBER", body: `@support ${text}` },
      repository: { id: 1, name: "web", full_name: "acme/web", owner: { login: "acme" } },
      sender: user,
    };
  }
  return {
    type: "AgentSessionEvent",
    action: "created",
    organizationId: "org_1",
    agentSession: { id: String(thread), creatorId: "user_1" },
    promptContext: text,
    webhookTimestamp: Date.now(),
  };
}

/** Delivers an event as Connect does: the provider's body, with `bearer` for a signature. */
export function forward(
  agentUrl: string,
  provider: Provider,
  event: object,
  bearer?: string,
): Promise<Response> {
  return fetch(`${agentUrl}/eve/v1/${provider}`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(bearer && { authorization: `Bearer ${bearer}` }),
    },
    body: JSON.stringify(event),
  });
}

const linearResponse = z.object({
  input: z.object({
    agentSessionId: z.string(),
    content: z.object({ type: z.literal("response"), body: z.string() }),
  }),
});

/** The agent's answers on one provider, without its reactions and progress notes. */
export function repliesOn({ providerCalls }: Vercel, provider: Provider): Reply[] {
  const calls = providerCalls.filter(({ connector }) => connector === `${provider}/support`);
  return calls.flatMap(({ path, body }) => {
    if (path === "/api/chat.postMessage") {
      return { thread: String(body.channel).slice(1), text: String(body.markdown_text) };
    }
    const [, issue] = /^\/repos\/acme\/web\/issues\/(\d+)\/comments$/.exec(path) ?? [];
    if (issue) return { thread: issue, text: String(body.body) };
    const { input } = linearResponse.safeParse(body.variables).data ?? {};
    return input ? { thread: input.agentSessionId, text: input.content.body } : [];
  });
}
