import { connectToken } from "@toolpool/auth-connect";
import { vercelOidcToken } from "@toolpool/auth-oidc";
import { type Agent, POOL_ENDPOINT, ping, poolFor, production } from "./pool.ts";
import { poolUrl, setting } from "./settings.ts";

/**
 * What this deployment's own token meets with, by control. One project cannot get another's token,
 * so each control changes one thing that the pool expects. No token is in the result.
 */
export async function runControls(): Promise<Record<string, string>> {
  const { token } = await vercelOidcToken().getToken();
  const vercel = production();
  const issuer = `https://oidc.vercel.com/${vercel.team}`;
  const oidc = {
    issuer,
    jwksUrl: `${issuer}/.well-known/jwks`,
    audience: `https://vercel.com/${vercel.team}`,
    claims: { project_id: vercel.projectId },
  };
  const connect = await connectToken(setting("CONNECTOR"))
    .getToken()
    .then(
      () => "a token",
      ({ code }) => String(code),
    );
  const overHttp = await fetch(ping(poolUrl(), token));
  await overHttp.body?.cancel();
  const seen = { "Connect gives": connect, "production's pool": String(overHttp.status) };
  if (process.env.VERCEL_TARGET_ENV !== "production") return seen;

  const expecting = (change: object) => admission({ vercel: { ...vercel, ...change } }, token);
  return {
    ...seen,
    "wrong team": await expecting({ ownerId: "team_other" }),
    "wrong project": await expecting({ projectId: "prj_other" }),
    "wrong environment": await expecting({ environment: "preview" }),
    "right audience": await admission({ oidc }, token),
    "wrong audience": await admission({ oidc: { ...oidc, audience: "https://other.test" } }, token),
  };
}

/** The status and, for a refusal, the claim that the pool's log blames. */
async function admission(agent: Agent, token: string): Promise<string> {
  let blamed = "";
  const warn = ({ reasons }: Record<string, unknown>) => {
    blamed ||= /"(\w+)" claim/.exec(Object.values(reasons ?? {}).join())?.[1] ?? "";
  };
  const pool = poolFor(agent, { logger: { info() {}, warn } });
  try {
    const { status } = await pool.fetch(ping(POOL_ENDPOINT, token));
    return `${status} ${blamed}`.trim();
  } finally {
    await pool.close();
  }
}
