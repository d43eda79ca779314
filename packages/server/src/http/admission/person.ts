import { isObject } from "@internal/helpers";
import { z } from "zod";
import type { Person } from "../../core/call-context.ts";
import { clip, oneLine } from "../../core/text.ts";
import { refusal } from "../refusal.ts";
import type { AgentConfig } from "./agent-config.ts";

/** A person, before it is known whose person they are. */
export type Identity = Omit<Person, "key">;

export const PRINCIPAL_HEADER = "eve-forwarded-principal";
const MAX_HEADER_BYTES = 16 * 1024;
const MAX_NAME_BYTES = 200;

const part = z.string().min(1).max(1024);
const principal = z.union([
  z.object({
    principalType: z.literal("user"),
    principalId: part,
    issuer: part.nullish(),
    authenticator: part.nullish(),
    attributes: z.unknown().optional(),
  }),
  // A schedule or another service is nobody.
  z.object({ principalType: part.refine((type) => type !== "user") }).transform(() => undefined),
]);

/** Who eve says is asking. Nothing signs the header, so ask this only for an agent with `users`. */
export function forwardedIdentity(header: string): Identity | undefined | Response {
  try {
    if (header.length > MAX_HEADER_BYTES) throw new RangeError();
    const bytes = Buffer.from(header, "base64url");
    // Fatal, or two ids that are not UTF-8 could be read as the same one.
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const user = principal.parse(JSON.parse(text).current);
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

/** An email address or a name from a token's claims or a principal's attributes. */
export function displayName(attributes: unknown): string | undefined {
  const { email, name } = isObject(attributes) ? attributes : {};
  const text = [email, name].find((value) => typeof value === "string");
  return text ? clip(oneLine(text), MAX_NAME_BYTES) : undefined;
}

/** An agent can speak only for its own people, or for those of agents with the same `users`. */
export function personOf(identity: Identity, agent: string, { users }: AgentConfig): Person {
  const realm = typeof users === "string" ? ["users", users] : ["agent", agent];
  return { ...identity, key: JSON.stringify([...realm, identity.issuer, identity.id]) };
}
