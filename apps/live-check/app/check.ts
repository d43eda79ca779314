// Checks one deployment: node check.ts production|preview URL
import { Client } from "eve/client";

const TIME_LIMIT_MS = 120_000;
const EXPECTED = new Map<unknown, Record<string, string>>([
  [
    "production",
    {
      "Connect gives": "a token",
      "production's pool": "200",
      "wrong team": "401 owner_id",
      "wrong project": "401 project_id",
      "wrong environment": "401 environment",
      "right audience": "200",
      "wrong audience": "401 aud",
      "an agent's turn finds": "the service's tools",
    },
  ],
  ["preview", { "Connect gives": "connector_not_attached", "production's pool": "401" }],
]);

const [environment, url = ""] = process.argv.slice(2);
const expected = EXPECTED.get(environment);
const { CHECK_KEY: key, VERCEL_AUTOMATION_BYPASS_SECRET: bypass } = process.env;
if (!expected || !URL.canParse(url) || !key) {
  stop("Set CHECK_KEY, then run: node check.ts production|preview https://<deployment>");
}
setTimeout(() => stop("No result within two minutes."), TIME_LIMIT_MS).unref();

const headers = {
  authorization: `Basic ${btoa(`check:${key}`)}`,
  ...(bypass && { "x-vercel-protection-bypass": bypass }),
};
const seen = await controls();
if (environment === "production") seen["an agent's turn finds"] = await turn();

for (const [control, wanted] of Object.entries(expected)) {
  const holds = seen[control] === wanted;
  if (!holds) process.exitCode = 1;
  const detail = holds ? wanted : `${seen[control] ?? "not run"} (expected ${wanted})`;
  console.log(`${holds ? "ok    " : "FAILED"} ${environment}: ${control}: ${detail}`);
}

async function controls(): Promise<Record<string, string>> {
  const route = new URL("/eve/v1/check/controls", url);
  const response = await fetch(route, { method: "POST", headers, redirect: "manual" });
  if (response.ok) return (await response.json()) as Record<string, string>;
  return stop(
    `The deployment answered ${response.status}. Check CHECK_KEY and, if it is protected, VERCEL_AUTOMATION_BYPASS_SECRET. After a 500, "vercel logs" has the cause.`,
  );
}

async function turn(): Promise<string> {
  const { session } = await new Client({ baseUrl: url, headers }).sessions.create();
  const { reply } = await (await session.send("Which tools are there?")).result();
  return reply?.includes('"pool__service__') ? "the service's tools" : (reply ?? "no reply");
}

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}
