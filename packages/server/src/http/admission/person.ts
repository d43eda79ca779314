import { isObject } from "@internal/helpers";
import { z } from "zod";
import type { Person } from "../../core/call-context.ts";
import { refusal } from "../../core/refusal.ts";
import { clip, oneLine } from "../../core/text.ts";
import type { AgentConfig } from "./workloads.ts";

/** A person, before it is known whose person they are. */
export type Identity = Omit<Person, "key" | "adapterIssuer">;

export const PRINCIPAL_HEADER = "eve-forwarded-principal";
const MAX_HEADER_BYTES = 16 * 1024;
const MAX_NAME_BYTES = 200;

const part = z.string().min(1).max(1024);
const anyCaller = z.object({
  principalType: part,
  principalId: part,
  issuer: part.nullish(),
  authenticator: part.nullish(),
});
const principal = z.union([
  anyCaller.extend({ principalType: z.literal("user"), attributes: z.unknown().optional() }),
  // A schedule or another service is nobody.
  z.object({ principalType: part.refine((type) => type !== "user") }).transform(() => undefined),
]);

/** Who eve says is asking. Nothing signs the header, so ask this only for an agent with `users`. */
export function forwardedIdentity(header: string): Identity | undefined | Response {
  try {
    const user = principal.parse(currentIn(header));
    if (!user) return undefined;
    const issuer = part.parse(user.issuer ?? user.authenticator);
    return { issuer, id: user.principalId, name: displayName(user.attributes) };
  } catch {
    return refusal(
      "invalid_principal",
      `The ${PRINCIPAL_HEADER} header cannot be read, so nothing ran. Send base64url JSON of up to 16 KiB, with "principalType", "principalId" and "issuer" or "authenticator" under "current".`,
    );
  }
}

/**
 * Text that tells one forwarded caller from the next, for a header that makes nobody a person. It
 * leaves out the attributes, which may differ from turn to turn.
 */
export function forwardedCaller(header: string): string {
  try {
    const { principalType, principalId, issuer, authenticator } = anyCaller.parse(
      currentIn(header),
    );
    return JSON.stringify([principalType, principalId, issuer ?? authenticator]);
  } catch {
    return header;
  }
}

function currentIn(header: string): unknown {
  if (header.length > MAX_HEADER_BYTES) throw new RangeError();
  const bytes = Buffer.from(header, "base64url");
  // Fatal, or two ids that are not UTF-8 could be read as the same one.
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)).current;
}

/** An email address or a name from a token's claims or a principal's attributes. */
export function displayName(attributes: unknown): string | undefined {
  const { email, name } = isObject(attributes) ? attributes : {};
  const text = [email, name].find((value) => typeof value === "string");
  return text ? clip(oneLine(text), MAX_NAME_BYTES) : undefined;
}

/**
 * Makes an identity a person. An agent can speak only for its own group: its people, and those of
 * agents with the same `users`.
 */
export function createPersonOf(
  agents: ReadonlyMap<string, AgentConfig>,
): (identity: Identity, agent: string) => Person {
  const groupOf = (agent: string) => {
    const users = agents.get(agent)?.users;
    return typeof users === "string" ? ["users", users] : ["agent", agent];
  };
  const withPeople = [...agents].filter(([, { users, oidc }]) => users || oidc?.userClaim);
  // A lone group keeps eve's own names for its people, and so the grants that they gave an eve app.
  const hasSeveralGroups = new Set(withPeople.map(([agent]) => groupOf(agent).join())).size > 1;
  return (identity, agent) => {
    const group = groupOf(agent);
    const person = { ...identity, key: JSON.stringify([...group, identity.issuer, identity.id]) };
    if (!hasSeveralGroups) return person;
    const adapterIssuer = ["toolpool", ...group.map(encodeURIComponent), identity.issuer].join(":");
    return { ...person, adapterIssuer };
  };
}
