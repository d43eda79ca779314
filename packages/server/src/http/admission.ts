import { hash, timingSafeEqual } from "node:crypto";
import type { AgentConfig } from "../config/schema.ts";

/** Gives the agent that an `Authorization` header stands for, if any. */
export type Admit = (authorization: string | null) => string | undefined;

export function createAdmission(agents: ReadonlyMap<string, AgentConfig>): Admit {
  const known = [...agents].flatMap(([agent, { tokenSha256 }]) =>
    tokenSha256.map((hex) => ({ agent, digest: Buffer.from(hex, "hex") })),
  );
  return (authorization) => {
    const token = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    if (token === undefined) return undefined;
    const presented = hash("sha256", token, "buffer");
    // `filter` compares every hash, so the time taken does not tell which one matched.
    return known.filter(({ digest }) => timingSafeEqual(digest, presented))[0]?.agent;
  };
}
