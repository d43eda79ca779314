import { walkSignIn } from "@fixtures/identity-provider";
import { MCP_HEADERS } from "./processes.ts";

/** The header with which eve says who is asking. */
export function as(principalId: string): Record<string, string> {
  const current = { principalId, principalType: "user", authenticator: "bench" };
  const header = Buffer.from(JSON.stringify({ current })).toString("base64url");
  return { "eve-forwarded-principal": header };
}

/** Takes a person through the pool's link, its consent page and the provider. */
export async function signIn(poolUrl: string, service: string, person: string): Promise<void> {
  const response = await fetch(`${poolUrl}/sign-in`, {
    method: "POST",
    headers: { ...MCP_HEADERS, ...as(person) },
    body: JSON.stringify({ service }),
  });
  const { url } = (await response.json()) as { url?: string };
  const page = url === undefined ? response : await walkSignIn(url, { account: person });
  if (page.status !== 200) throw new Error(`A sign-in ended with HTTP ${page.status}.`);
}
