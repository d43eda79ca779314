import { z } from "zod";
import type { Requester } from "../../core/call-context.ts";
import { ACCOUNTS_PAGE } from "../../core/outcome.ts";
import { refusal } from "../../core/refusal.ts";
import { mayReturnTo, type ReturnRules } from "./addresses.ts";
import type { SignIns } from "./sign-ins.ts";
import { isLinkState, type NotedLinks } from "./tickets.ts";

/** A request from an agent that may use the pool. */
interface Admitted {
  readonly request: Request;
  readonly requester: Requester;
  readonly pool: { readonly name: string };
  readonly active: {
    readonly config: { readonly agents: ReadonlyMap<string, ReturnRules> };
    readonly signIns: SignIns;
  };
}

const body = z.object({
  service: z.string().nullish(),
  returnUrl: z.string().nullish(),
  opened: z.string().refine(isLinkState).nullish(),
});
const NO_STORE = { headers: { "cache-control": "no-store" } };

/** `POST /agent/<pool>/sign-in` */
export async function startSignIn(
  { request, requester, pool, active }: Admitted,
  message: unknown,
): Promise<Response> {
  const { agent, person } = requester;
  const { config, signIns } = active;
  if (!person) return needsPerson();
  const { data } = body.safeParse(message);
  if (!data) {
    return refusal(
      "invalid_sign_in",
      'Send a JSON object. "service" and "returnUrl" are strings, and both are optional. "opened" is the "state" of an earlier answer.',
    );
  }
  const owner = [pool.name, person.key];
  if (data.opened) {
    await signIns.tickets.keepNote("opened", owner, data.opened);
    return Response.json({});
  }
  const asked = !data.service && (await signIns.tickets.takeNote<NotedLinks>("asked", owner));
  if (asked) return Response.json({ ...asked, url: asked.links[0]?.url }, NO_STORE);

  const returnUrl = data.returnUrl ?? undefined;
  if (returnUrl !== undefined && !mayReturnTo(returnUrl, config.agents.get(agent) ?? {})) {
    return refusal(
      "return_url_not_allowed",
      'A browser may not be sent to this "returnUrl". If it is your app\'s, add its origin to this agent\'s "returnOrigins".',
    );
  }
  const personal = signIns.personal(pool.name);
  const service = data.service ?? (await signIns.lastRefused(pool.name, person));
  if (service === undefined) {
    return refusal(
      "invalid_sign_in",
      `No call of this person's has needed a sign-in. Give "service". ${choices(personal)}`,
    );
  }
  const isAccountsPage = service === ACCOUNTS_PAGE && personal.length > 0 && !signIns.has(service);
  if (!personal.includes(service) && !isAccountsPage) return noSuchService(personal);
  const link = await signIns.link(request, { service, agent, person, returnUrl, pool: pool.name });
  if (link instanceof Response) return link;
  return Response.json({ service, url: link.url, expiresAt: link.expiresAt }, NO_STORE);
}

/** `DELETE /agent/<pool>/sign-in/<service>` */
export async function signOut(
  { requester, pool, active: { signIns } }: Admitted,
  service: string,
): Promise<Response> {
  const { agent, person } = requester;
  if (!person) return needsPerson();
  const personal = signIns.personal(pool.name);
  if (!personal.includes(service)) return noSuchService(personal);
  const revocation = await signIns.revoke({ service, agent, person });
  return typeof revocation === "string"
    ? refusal("sign_in_unavailable", revocation)
    : Response.json({ service, ...revocation });
}

function needsPerson(): Response {
  return refusal(
    "principal_required",
    'A sign-in is for a person, and this request names none. Give the agent "users" and forward the principal, or give its "oidc" a "userClaim".',
  );
}

function noSuchService(personal: readonly string[]): Response {
  return refusal(
    "service_not_found",
    `This pool has no such service that people sign in to. ${choices(personal)} For one with "per": "pool", the operator runs toolpool login or logout.`,
  );
}

function choices(personal: readonly string[]): string {
  return personal.length > 0 ? `It has: ${personal.join(", ")}.` : "It has none.";
}
