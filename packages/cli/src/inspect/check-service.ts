import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
} from "@modelcontextprotocol/client";
import type { ServiceStatus } from "@toolpool/server";
import { envFileValues } from "../env-file.ts";
import { nextCommand, withNextCommands } from "../next-command.ts";
import { counted } from "../output.ts";
import { type Check, failed } from "./checks.ts";
import type { LocalService } from "./local-server.ts";
import { Problem } from "./problem.ts";

// Anything shorter could be an ordinary word of a message.
const SHORTEST_REDACTED_VALUE = 6;
const METADATA_WAIT_MS = 5000;

const REFUSED = 'It refuses the pool\'s credential. Correct its "headers" or "auth".';
const SIGN_IN =
  '"signIn": { "per": "user" }, so that each person signs in. For one shared account, write "pool" in place of "user".';
const FIXES: Partial<Record<NonNullable<ServiceStatus["cause"]>, string>> = {
  cannot_start: 'Install the program, or correct "command" and "cwd".',
  bad_document: 'Correct its "openapi" or "baseUrl", or the document.',
  exited: 'Run its "command" by hand, with its "args" and "env", to see why it ends.',
  timeout: "Check that it speaks MCP, or raise --timeout if it is slow to start.",
  rate_limited: "It limits its rate. Try again later.",
};

/** One service's line. The server has no status for a service that is disabled. */
export async function checkService(
  service: LocalService,
  status: ServiceStatus | undefined,
): Promise<Check> {
  const { name, hasPeople } = service;
  const line = (mark: Check["status"], detail: string, fix?: string): Check => ({
    step: "service",
    name,
    status: mark,
    detail,
    fix,
  });
  if (!status) return line("skip", "It is disabled.");

  if (status.state === "per_user") {
    const detail = "Not checked: each person signs in to it.";
    const fix = 'None of its agents can say who is asking. Give one "users": true.';
    return hasPeople ? line("skip", detail) : line("warn", detail, fix);
  }
  if (status.state === "ready") {
    const { withheld, flawed } = status;
    const tools = counted(status.tools, "tool");
    if (withheld.tools > 0 || withheld.instructions) {
      return line(
        "warn",
        `${tools}. What differs from the lock is withheld.`,
        `Run ${nextCommand("lock", "--check")}.`,
      );
    }
    if (status.warnings.length > 0)
      return line("warn", `${tools}.`, withNextCommands(status.warnings.join(" ")));
    const isFlawed = flawed.repaired.length + flawed.dropped.length > 0;
    if (isFlawed)
      return line("warn", `${tools}. Some were not valid MCP, and were repaired or dropped.`);
    return status.isUntried
      ? line("skip", `${tools} in its document. The API was not called.`)
      : line("ok", tools);
  }
  const reason = status.state === "starting" ? "no answer in time" : status.reason;
  const output = status.output.join(" | ");
  const detail = redacted(`Unavailable: ${reason}.${output && ` It printed: ${output}`}`);
  return failed(new Problem("service", detail, `${name}: ${await fixFor(service, status)}`), name);
}

async function fixFor(
  { name, entry }: LocalService,
  { cause = "timeout" }: ServiceStatus,
): Promise<string> {
  if (cause === "needs_sign_in") return `Run: ${nextCommand("login", name)}`;
  if (entry.openapi && !["bad_document", "rate_limited", "unauthorized"].includes(cause)) {
    return 'Check that its "openapi" can be fetched from here.';
  }
  if (cause !== "unauthorized" && cause !== "wants_oauth")
    return FIXES[cause] ?? 'Start it, or correct its "url".';
  if (entry.signIn) return `Check its "signIn", then run: ${nextCommand("login", name)}`;
  if (cause === "unauthorized" && !(await publishesOAuth(entry.url))) return REFUSED;
  const hasCredential =
    entry.auth ||
    Object.keys(Object(entry.headers)).some((header) => /^authorization$/i.test(header));
  return hasCredential
    ? `${REFUSED} Or use OAuth in its place, with ${SIGN_IN}`
    : `It wants OAuth. Add ${SIGN_IN}`;
}

/** For a service whose 401 does not name its metadata. Only its own origin is asked. */
async function publishesOAuth(written: unknown): Promise<boolean> {
  const url = URL.parse(String(written));
  if (!url) return false;
  const signal = AbortSignal.timeout(METADATA_WAIT_MS);
  const fetchFn = (address: string | URL, init?: RequestInit) =>
    fetch(address, { ...init, redirect: "manual", signal });
  const found = await Promise.allSettled([
    discoverOAuthProtectedResourceMetadata(url.origin + url.pathname, {}, fetchFn),
    discoverAuthorizationServerMetadata(url.origin, { fetchFn, skipIssuerValidation: true }),
  ]);
  return found.some((one) => one.status === "fulfilled" && one.value !== undefined);
}

/** The server knows a secret by its name. Whatever `init` moved to the env file may be one, too. */
function redacted(text: string): string {
  return envFileValues()
    .filter((value) => value.length >= SHORTEST_REDACTED_VALUE)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, "[redacted]"), text);
}
