import { readHealth } from "@internal/probe";
import { counted } from "../output.ts";
import { Problem, type Step } from "./problem.ts";
import { Session } from "./session.ts";
import type { McpEndpoint } from "./target.ts";

export interface Check {
  readonly step: Step;
  /** The pool or the service that was checked, where there may be several. */
  readonly name?: string | undefined;
  readonly status: "ok" | "warn" | "skip" | "fail";
  readonly detail: string;
  readonly fix?: string;
  readonly exitCode?: number;
}

/** What `poolInstructions` accepts, and what a native pool lists, unless they are told otherwise. */
const MAX_GUIDANCE_BYTES = 64 * 1024;
const DEFAULT_TOOL_CAP = 1000;

export function failed({ step, detail, fix, exitCode }: Problem, name?: string): Check {
  return { step, name, status: "fail", detail, fix, exitCode };
}

/** Checks an open session, up to its list of tools. */
export async function checkSession(session: Session, name?: string): Promise<Check[]> {
  const checks: Check[] = [
    { step: "protocol", name, status: "ok", detail: `MCP ${session.protocolVersion}` },
    checkGuidance(session.guidance, name),
  ];
  try {
    const { tools, searches, unlistedPins } = await session.list();
    if (unlistedPins.length > 0) {
      const detail = `These are pinned, and not listed: ${unlistedPins.join(", ")}.`;
      const fix = 'Check their names, the lock, and the pool\'s "tools" and "readOnly".';
      checks.push({ step: "tools", name, status: "warn", detail, fix });
    }
    return [...checks, { name, ...checkCount(tools.length, searches, session.isPool) }];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return [...checks, failed(error, name)];
  }
}

/** What a pool says of its services and its store, once it has waited for them. */
export function askHealth(session: Session, recheck: boolean): ReturnType<typeof readHealth> {
  return session.ask("The pool did not say how its services are", (client, options) =>
    readHealth(client, { ...options, recheck }),
  );
}

/** Why the endpoint does not let this agent in, if it does not. */
export async function admissionProblem(target: McpEndpoint): Promise<Problem | undefined> {
  try {
    await using _session = await Session.open(target);
    return undefined;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

function checkGuidance(text: string, name: string | undefined): Check {
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_GUIDANCE_BYTES) {
    const detail = `${bytes} bytes, and an agent takes at most ${MAX_GUIDANCE_BYTES}.`;
    return failed(new Problem("guidance", detail, "Shorten the server's instructions."), name);
  }
  return bytes > 0
    ? { step: "guidance", name, status: "ok", detail: counted(bytes, "byte") }
    : { step: "guidance", name, status: "warn", detail: "The endpoint has no instructions." };
}

function checkCount(count: number, searches: boolean, isPool: boolean): Check {
  const listed = `${counted(count, "tool")} listed`;
  if (searches) return { step: "tools", status: "ok", detail: `${listed}, which search the rest` };
  if (count === 0) return { step: "tools", status: "warn", detail: "The endpoint has no tools." };
  // A pool that is over its own cap refuses to list.
  if (isPool || count <= DEFAULT_TOOL_CAP) {
    const cap = isPool ? "the pool's cap" : `the cap of ${DEFAULT_TOOL_CAP}`;
    return { step: "tools", status: "ok", detail: `${listed}, within ${cap}` };
  }
  return {
    step: "tools",
    status: "warn",
    detail: `${listed}, over the ${DEFAULT_TOOL_CAP} that a native pool would list.`,
    fix: 'Put it behind a pool with the "meta" surface.',
  };
}
