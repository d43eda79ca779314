import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { buildEveApp, type Environment, runNode, startEveApp, tempDir } from "@fixtures/harness";
import { startService, tool } from "@fixtures/services";
import { Issuer, PROJECT, startVercel, type Vercel } from "@fixtures/vercel";
import { ping } from "../app/agent/lib/pool.ts";

const CONNECTOR = "service/check";

/**
 * Builds the app and plays both deployments on loopback, with stand-ins for Vercel. The stand-ins
 * refuse any other host. Gives a line for each control, which starts with "ok" if it holds.
 */
export async function runLocalControls(
  folder: string,
  running: AsyncDisposableStack,
): Promise<string[]> {
  const vercel = running.use(await startVercel());
  const env = await deploymentEnv(vercel, running);
  // This build is for loopback alone, and must not go up with a deploy.
  for (const output of [".output", ".eve"]) {
    running.defer(() => rm(join(folder, output), { recursive: true, force: true }));
  }
  await buildEveApp(folder, env);

  async function deploy(more: Environment): Promise<string> {
    const stateDir = running.use(await tempDir()).path;
    return running.use(await startEveApp(folder, { env: { ...env, ...more }, stateDir })).url;
  }
  const production = await deploy({});
  const preview = await deploy({
    VERCEL_TARGET_ENV: "preview",
    VERCEL_OIDC_TOKEN: await vercel.oidcToken({ environment: "preview" }),
    CHECK_LOCAL_PORT: new URL(production).port,
  });

  const check = (...args: string[]) => runNode(["check.ts", ...args], { cwd: folder, env });
  const results = [await check("production", production), await check("preview", preview)];
  const mixedUp = await check("preview", production);
  return [
    ...results.flatMap(({ output }) => output.trim().split("\n")),
    line(mixedUp.code === 1, "local: the check fails on the wrong deployment"),
    ...(await signedControls(vercel, `${production}/eve/v1/check/pool`)),
  ];
}

async function deploymentEnv(vercel: Vercel, running: AsyncDisposableStack): Promise<Environment> {
  vercel.connect.connectors.set(CONNECTOR, { environments: ["production"] });
  const service = running.use(
    await startService({
      tools: [tool("list_items", { readOnly: true })],
      intercept: ({ headers }) =>
        vercel.connect.verify(CONNECTOR, headers.authorization)
          ? undefined
          : new Response(null, { status: 401 }),
    }),
  );
  // Whatever the shell knows of a real account stays out.
  const inherited = Object.keys(process.env).filter((name) => /^(VERCEL|CHECK_)/.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    ...(await vercel.env()),
    CHECK_KEY: randomUUID(),
    CHECK_TEAM: PROJECT.team,
    CHECK_OWNER_ID: PROJECT.ownerId,
    CHECK_PROJECT_ID: PROJECT.projectId,
    CHECK_CONNECTOR: CONNECTOR,
    CHECK_SERVICE_URL: service.url,
  };
}

/** What no live project can do: sign tokens that differ from a good one in one way each. */
async function signedControls(vercel: Vercel, poolUrl: string): Promise<string[]> {
  const good = await vercel.oidcToken();
  const claims = JSON.parse(Buffer.from(good.split(".")[1] ?? "", "base64url").toString());
  const tokens = {
    "this deployment": good,
    "another team": await vercel.oidcToken({ owner_id: "team_other" }),
    "another project": await vercel.oidcToken({ project_id: "prj_other" }),
    "another environment": await vercel.oidcToken({ environment: "preview" }),
    "another audience": await vercel.oidcToken({ aud: "https://other.test" }),
    "a person": await vercel.oidcToken({ external_sub: "someone" }),
    "an hour ago": await vercel.oidcToken({ exp: claims.iat - 3600 }),
    "another key": await new Issuer().sign(claims),
  };
  return Promise.all(
    Object.entries(tokens).map(async ([name, token]) => {
      const { status } = await fetch(ping(poolUrl, token));
      return line(status === (token === good ? 200 : 401), `local: a token of ${name}: ${status}`);
    }),
  );
}

function line(holds: boolean, text: string): string {
  return `${holds ? "ok    " : "FAILED"} ${text}`;
}
