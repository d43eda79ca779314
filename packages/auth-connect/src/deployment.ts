import { getVercelOidcToken } from "@vercel/oidc";
import { decodeJwt } from "jose/jwt/decode";
import { AuthError } from "./errors.ts";
import type { Connector } from "./options.ts";

/** Who asks Connect, and through which connector. */
export interface Deployment {
  readonly vercelToken: string;
  readonly projectId: string;
  readonly environment: string;
  readonly connector: string;
}

/** The environment is the OIDC token's, which is the one that Connect itself goes by. */
export async function currentDeployment(connectors: Connector): Promise<Deployment> {
  const identity = await readIdentity();
  const { environment } = identity;
  const connector = connectorIn(connectors, environment);
  if (connector) return { ...identity, connector };
  throw new AuthError(
    "no_connector_for_environment",
    `"connector" names none for the Vercel environment "${environment}". Add one under that key: another environment's is never used.`,
  );
}

/** What eve shows of the connector, and how it knows to treat the adapter as Connect's. */
export function eveMetadata(connectors: Connector): { readonly connector: string } {
  // eve reads this during a build, which has no request and so may have no OIDC token.
  const environment = process.env.VERCEL_TARGET_ENV || process.env.VERCEL_ENV || "development";
  const connector = connectorIn(connectors, environment);
  return { connector: connector ?? Object.values(connectors).filter(Boolean).join(",") };
}

function connectorIn(connectors: Connector, environment: string): string | undefined {
  if (typeof connectors === "string") return connectors;
  return Object.hasOwn(connectors, environment) ? connectors[environment] : undefined;
}

async function readIdentity(): Promise<Omit<Deployment, "connector">> {
  try {
    const vercelToken = (await getVercelOidcToken()).trim();
    const claims = decodeJwt<{ project_id: string; environment: string }>(vercelToken);
    return { vercelToken, projectId: claims.project_id, environment: claims.environment };
  } catch {
    // The SDK's error is dropped, because a parser's message quotes what it was reading.
    throw new AuthError(
      "oidc_token_unavailable",
      'Vercel Connect needs a valid Vercel OIDC token, and there is none. On your own machine, run "vercel link", then "vercel env pull". On Vercel, turn on OIDC federation in the project\'s security settings.',
    );
  }
}
