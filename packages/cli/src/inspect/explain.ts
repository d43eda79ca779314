import { withoutQuery } from "@internal/helpers";
import { z } from "zod";
import { codeOf } from "../command-error.ts";
import { TOOLPOOL } from "../next-command.ts";
import { Problem } from "./problem.ts";
import { type McpEndpoint } from "./target.ts";

const refusalBody = z.object({ error: z.object({ data: z.object({ code: z.string() }) }) });

/** Why no answer came. The error's own text is left out: it may quote the URL's query. */
export function unreachable(error: unknown, url: URL): Problem {
  const cause = error instanceof Error ? error.cause : undefined;
  // The SDK aborts a request when its own timer is the first to run out.
  if (error instanceof Error && ["TimeoutError", "AbortError"].includes(error.name)) {
    const detail = `${url.origin} gave no answer in time.`;
    return new Problem("url", detail, "Raise --timeout, or check the URL and the server's log.");
  }
  const code = codeOf(cause) ?? "network error";
  return new Problem("url", `Cannot reach ${url.origin} (${code}).`, networkFix(code));
}

function networkFix(code: string): string {
  if (/^ENOTFOUND|^EAI_/.test(code)) return "Check the spelling of the host's name.";
  if (/CERT|SIGNATURE/.test(code)) {
    return "Renew the server's certificate, or name its authority's in NODE_EXTRA_CA_CERTS.";
  }
  if (/SSL|TLS/.test(code)) return "This port does not speak TLS. Check the port and the scheme.";
  return "Start the server, or correct the URL's host and port.";
}

function pathFix({ pathname }: URL): string {
  if (pathname === "/") return "Name the pool with --pool.";
  return /\/agent\/.+\/agent\//.test(pathname)
    ? "The URL already names a pool. Drop --pool, or give the server's base URL."
    : "Give the server's base URL, and name the pool with --pool.";
}

function tokenFix(token: string): string {
  const fix = `Use a token that the server admits. "${TOOLPOOL} token" makes one, with the hash for the config's "agents".`;
  return /^[0-9a-f]{64}$/.test(token) ? `${fix} This one may be a hash, not its token.` : fix;
}

/** What an HTTP status means for the user, unless it is a matter of protocol. */
export async function refused(
  response: Response,
  target: McpEndpoint,
): Promise<Problem | undefined> {
  const { status } = response;
  const said = `${withoutQuery(target.url)} answered HTTP ${status}.`;
  const code = refusalBody.safeParse(await response.json().catch(() => {})).data?.error.data.code;
  if (status === 401 || status === 403) {
    return target.token
      ? new Problem("admission", `The token was refused (HTTP ${status}).`, tokenFix(target.token))
      : new Problem(
          "admission",
          `The endpoint needs a token (HTTP ${status}), and none was set.`,
          "Set TOOLPOOL_TOKEN, which goes to no server but that of TOOLPOOL_URL, or name another variable with --token-env.",
        );
  }
  if (code === "pool_not_found") {
    return new Problem(
      "admission",
      "The token is good, but its agent has no such pool.",
      "Check the pool's name, and that the pool's \"agents\" names this agent.",
    );
  }
  if (code === "keys_unavailable") {
    return new Problem(
      "admission",
      "The server cannot fetch the keys of the token's issuer.",
      'Check the agent\'s "jwksUrl", and that the server can reach it.',
    );
  }
  if (code === "not_found") return new Problem("url", said, pathFix(target.url));
  if (status === 404) return new Problem("url", said, "Check the URL's path, and --pool.");
  if (status >= 500) return new Problem("url", said, "See the log of the server, or of its proxy.");
  if (status < 400) return new Problem("url", said, "It redirects elsewhere. Use the final URL.");
  return undefined;
}
