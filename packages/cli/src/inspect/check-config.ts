import { ConfigError } from "@toolpool/server";
import { isAppPool } from "../app-pool.ts";
import { CommandError } from "../command-error.ts";
import { ENV_FILE } from "../env-file.ts";
import { quoted } from "../init/commands.ts";
import { APP_ENV_FILE } from "../init/places.ts";
import { TOOLPOOL, withNextCommands } from "../next-command.ts";
import { counted } from "../output.ts";
import { checkService } from "./check-service.ts";
import { checkSignIn } from "./check-sign-in.ts";
import { checkStore } from "./check-store.ts";
import { admissionProblem, askHealth, type Check, checkSession, failed } from "./checks.ts";
import { type LocalServer, startLocalServer } from "./local-server.ts";
import { Problem } from "./problem.ts";
import { Session } from "./session.ts";
import { readToken, type TargetOptions } from "./target.ts";

/** Starts a config's services in this process, and checks each pool as an agent would find it. */
export async function* checkConfig(file: string, options: TargetOptions): AsyncGenerator<Check> {
  await using server = await startLocalServer(file, options).catch((error: unknown) => {
    throw configProblem(error, file);
  });
  const size = `${counted(server.pools.length, "pool")}, ${counted(server.services.length, "service")}`;
  yield { step: "config", status: "ok", detail: `${file}: ${size}` };
  if (server.config.store) yield await checkStore(server.config);
  // An app's own pool has no token.
  if (!isAppPool(file)) yield* checkToken(server, options);

  for (const pool of server.pools) {
    await using session = await Session.open(server.target(pool));
    yield* await checkSession(session, pool);
    await askHealth(session, false);
  }
  const { services, pools } = server.status();
  yield* await Promise.all(
    server.services.map(async (service) => {
      const status = services[service.name];
      const check = await checkService(service, status);
      const needsGrant = status?.state === "per_user" || status?.cause === "needs_sign_in";
      return service.entry.signIn && needsGrant ? checkSignIn(server, service, check) : check;
    }),
  );
  if (Object.keys(services).length === 0) {
    const fix = `Add one under "mcpServers" in ${file}, and name it in a pool's "servers".`;
    yield { step: "service", status: "warn", detail: "No service is enabled.", fix };
  }
  for (const [name, { idlePatterns }] of Object.entries(pools)) {
    if (idlePatterns.length === 0) continue;
    const detail = `Patterns in "tools" match no tool. Check their spelling. ${idlePatterns.join(", ")}`;
    yield { step: "tools", name, status: "warn", detail };
  }
}

function configProblem(error: unknown, file: string): unknown {
  if (error instanceof CommandError) {
    return new Problem("config", `${file} cannot be used.`, error.message);
  }
  if (!ConfigError.is(error)) return error;
  const lines = error.issues.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  if (/environment variable/.test(error.message)) {
    const place = isAppPool(file) ? APP_ENV_FILE : `${ENV_FILE}, beside the config`;
    lines.push(`Variables can also go in ${place}.`);
  }
  if (["pools", "agents"].every((key) => error.issues.some(({ path }) => path === key))) {
    lines.push(
      `If this is another client's file, import it with "${TOOLPOOL} init --from ${quoted(file)}".`,
    );
  }
  const detail = `${file} has ${counted(error.issues.length, "mistake")}.`;
  return new Problem("config", detail, withNextCommands(lines.join("\n")));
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
