import { ConfigError } from "@toolpool/server";
import { CommandError } from "../command-error.ts";
import { ENV_FILE, envFileValues } from "../env-file.ts";
import { counted } from "../output.ts";
import { admissionProblem, type Check, checkSession, failed } from "./checks.ts";
import { type LocalServer, startLocalServer } from "./local-server.ts";
import { Problem } from "./problem.ts";
import { Session } from "./session.ts";
import { readToken, type TargetOptions } from "./target.ts";

// Anything shorter could be an ordinary word of a message.
const SHORTEST_REDACTED_VALUE = 6;
const SHOWN_OUTPUT_LINES = 3;

const SERVICE_FIXES: [RegExp, string][] = [
  [/HTTP 40[13]/, 'It refuses the pool\'s credential. Correct its "headers" or "auth".'],
  [/could not start/, 'Install the program, or correct "command" and "cwd".'],
  [/process ended/, 'Run its "command" by hand, with its "args" and "env", to see why it ends.'],
  [/in time|within/, "Check that it speaks MCP, or raise --timeout if it is slow to start."],
];

/** Starts a config's services in this process, and checks each pool as an agent would find it. */
export async function* checkConfig(file: string, options: TargetOptions): AsyncGenerator<Check> {
  await using server = await startLocalServer(file, options).catch((error: unknown) => {
    throw configProblem(error, file);
  });
  const size = `${counted(server.pools.length, "pool")}, ${counted(server.services.length, "service")}`;
  yield { step: "config", status: "ok", detail: `${file}: ${size}` };
  yield* checkToken(server, options);

  const unavailable = new Set<string>();
  for (const pool of server.pools) {
    await using session = await Session.open(server.target(pool));
    const found = await checkSession(session, pool);
    yield* found.checks;
    for (const name of found.unavailable ?? []) unavailable.add(name);
  }
  for (const { name, isDisabled } of server.services) {
    yield isDisabled
      ? { step: "service", name, status: "skip", detail: "It is disabled." }
      : checkService(name, server, unavailable.has(name));
  }
  if (server.services.every(({ isDisabled }) => isDisabled)) {
    const fix = `Add one under "mcpServers" in ${file}, and name it in a pool's "servers".`;
    yield { step: "service", status: "warn", detail: "No service is enabled.", fix };
  }
  for (const { pool, patterns, message } of server.log) {
    if (!Array.isArray(patterns)) continue;
    const detail = `${message} ${patterns.join(", ")}`;
    yield { step: "tools", name: String(pool), status: "warn", detail };
  }
}

function configProblem(error: unknown, file: string): unknown {
  if (error instanceof CommandError) {
    return new Problem("config", `${file} cannot be used.`, error.message);
  }
  if (!ConfigError.is(error)) return error;
  const lines = error.issues.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  if (/environment variable/.test(error.message)) {
    lines.push(`Variables can also go in ${ENV_FILE}, beside the config.`);
  }
  if (["pools", "agents"].every((key) => error.issues.some(({ path }) => path === key))) {
    lines.push(`If this is another client's file, import it with "toolpool init --from".`);
  }
  const detail = `${file} has ${counted(error.issues.length, "mistake")}.`;
  return new Problem("config", detail, lines.join("\n"));
}

async function* checkToken(server: LocalServer, options: TargetOptions): AsyncGenerator<Check> {
  const token = readToken(options);
  if (!token) {
    yield { step: "credential", status: "skip", detail: "No agent's token is set to try." };
    return;
  }
  yield { step: "credential", status: "ok", detail: `A token is set in ${options.tokenEnv}` };
  const problems = await Promise.all(
    server.pools.map((pool) => admissionProblem({ ...server.target(pool), token })),
  );
  const open = server.pools.filter((_pool, index) => !problems[index]);
  yield problems[0] && open.length === 0
    ? failed(problems[0])
    : { step: "admission", status: "ok", detail: `Let in to ${open.join(", ")}` };
}

/** The wire says that a service is down, and only the log says why. */
function checkService(name: string, { log }: LocalServer, isUnavailable: boolean): Check {
  const entries = log.filter(({ service }) => service === name);
  const last = entries.findLast((entry) => "reason" in entry || "tools" in entry);
  if (!isUnavailable && typeof last?.tools === "number") {
    if (entries.some((entry) => "withheld" in entry)) {
      const detail = `${counted(last.tools, "tool")}. What differs from the lock is withheld.`;
      return { step: "service", name, status: "warn", detail, fix: "Run toolpool lock --check." };
    }
    const isFlawed = entries.some((entry) => "dropped" in entry);
    const flaws = isFlawed ? ". Some were not valid MCP, and were repaired or dropped." : "";
    const status = isFlawed ? "warn" : "ok";
    return { step: "service", name, status, detail: counted(last.tools, "tool") + flaws };
  }
  const reason = typeof last?.reason === "string" ? last.reason : "no answer in time";
  const printed = [
    ...new Set(entries.flatMap(({ line }) => (typeof line === "string" ? line : []))),
  ];
  const output = printed.slice(-SHOWN_OUTPUT_LINES).join(" | ");
  const detail = redacted(`Unavailable: ${reason}.${output && ` It printed: ${output}`}`);
  const fix =
    SERVICE_FIXES.find(([pattern]) => pattern.test(reason))?.[1] ??
    'Start it, or correct its "url".';
  return failed(new Problem("service", detail, `${name}: ${fix}`), name);
}

/** The server knows a secret by its name. Whatever `init` moved to the env file may be one, too. */
function redacted(text: string): string {
  return envFileValues()
    .filter((value) => value.length >= SHORTEST_REDACTED_VALUE)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, "[redacted]"), text);
}
