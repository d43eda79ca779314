import { isLoopback, withoutQuery } from "@internal/helpers";
import { z } from "zod";
import { EXIT } from "../command-error.ts";
import { ENV_FILE, OPERATOR_TOKEN, readEnvFile } from "../env-file.ts";
import { TOOLPOOL } from "../next-command.ts";
import { counted, report } from "../output.ts";
import { refused, unreachable } from "./explain.ts";
import { Problem } from "./problem.ts";
import { bearer, endpointUrl, liveTarget, type McpEndpoint, type TargetOptions } from "./target.ts";

const LOCAL_SERVER = "http://127.0.0.1:8787";

const rates = z.looseObject({
  calls: z.number(),
  errors: z.number(),
  outcomes: z.record(z.string(), z.number()),
});
const service = z.looseObject({
  state: z.string(),
  cause: z.string().optional(),
  reason: z.string().optional(),
  isUntried: z.boolean().optional(),
  tools: z.number(),
  withheld: z.looseObject({ tools: z.number() }),
  waiting: z.number(),
  recent: rates,
});
const snapshot = z.looseObject({
  status: z.string(),
  recentSeconds: z.number(),
  services: z.record(z.string(), service),
  pools: z.record(z.string(), z.looseObject({ recent: rates })),
  store: z.looseObject({
    reason: z.string().optional(),
    resultBytes: z.number().optional(),
    warning: z.string().optional(),
  }),
  lostLogLines: z.number().optional(),
});
type Snapshot = z.output<typeof snapshot>;

type StatusOptions = Omit<TargetOptions, "tokenEnv"> & { readonly tokenEnv?: string };

/** Shows which services of a running server are up and why not, and their recent error rates. */
export async function status(given: StatusOptions): Promise<void> {
  const options = {
    ...given,
    url: given.url ?? (process.env.TOOLPOOL_URL?.trim() ? undefined : LOCAL_SERVER),
  };
  const url = endpointUrl(options);
  const tokenEnv = given.tokenEnv ?? findTokenEnv(url);
  const base = url.pathname.replace(/\/$/, "").replace(/\/(?:agent\/[^/]+|status)$/, "");
  url.pathname = `${base}/status`;
  // As `doctor` and `probe` do. Half the time is left for the rest of the answer.
  url.searchParams.set("recheckMs", String(options.timeout * 500));
  const now = await fetchSnapshot(liveTarget(url, { ...options, tokenEnv }));
  report(now, describe(now), options);
  if (now.status !== "ready") process.exitCode = EXIT.incomplete;
}

function findTokenEnv(url: URL): string {
  // The folder's token is for its own server, so no other host gets it unasked.
  if (isLoopback(url.hostname))
    process.env[OPERATOR_TOKEN] ||= readEnvFile(ENV_FILE)[OPERATOR_TOKEN] ?? "";
  return process.env[OPERATOR_TOKEN] ? OPERATOR_TOKEN : "TOOLPOOL_TOKEN";
}

async function fetchSnapshot(target: McpEndpoint): Promise<Snapshot> {
  const { url, token, timeoutMs } = target;
  const response = await fetch(url, {
    headers: bearer(token),
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((error: unknown) => {
    throw unreachable(error, url);
  });
  if (response.status === 401) {
    throw new Problem(
      "admission",
      token ? "The token is not an operator's." : "The server needs an operator's token.",
      `Set ${OPERATOR_TOKEN} to a token whose hash is in the config's "operators". "${TOOLPOOL} init" puts one in ${ENV_FILE}, and "${TOOLPOOL} token" makes another.`,
    );
  }
  if (response.status === 404) {
    const fix = `Run "${TOOLPOOL} token", add "operators": { "tokenSha256": ["<its hash>"] } to the server's config, and set ${OPERATOR_TOKEN} to the token. If the config has that, correct the URL.`;
    throw new Problem("url", `There is nothing at ${withoutQuery(url)}.`, fix);
  }
  const problem = response.ok ? undefined : await refused(response, target);
  if (problem) throw problem;
  const { data } = snapshot.safeParse(await response.json().catch(() => {}));
  if (data) return data;
  const detail = `${withoutQuery(url)} did not answer as a pool server does.`;
  throw new Problem("protocol", detail, "Give the server's base URL.");
}

function describe(now: Snapshot): string[] {
  const { services, pools, store, lostLogLines } = now;
  const rows = [
    ...Object.entries(services).map(([name, one]) => ["service", name, describeService(name, one)]),
    ...Object.entries(pools).map(([name, { recent }]) => ["pool", name, describeRates(recent)]),
    ["store", "", store.reason ?? `up${describeBytes(store.resultBytes)}`],
    ...(store.warning ? [["store", "", `warning: ${store.warning}`]] : []),
    ...(lostLogLines ? [["log", "", `${counted(lostLogLines, "line")} lost`]] : []),
  ];
  const width = Math.max(...rows.map(([, name = ""]) => name.length));
  return [
    `The server is ${now.status}. Calls are those of the last ${now.recentSeconds / 60} minutes.`,
    "",
    ...rows.map(
      ([kind = "", name = "", text]) => `${kind.padEnd(9)}${name.padEnd(width)}  ${text}`,
    ),
  ];
}

function describeService(name: string, one: z.output<typeof service>): string {
  const { state, cause, reason, isUntried, tools, withheld, waiting, recent } = one;
  const word = state === "unavailable" ? "DOWN" : state;
  return [
    state === "ready"
      ? `${isUntried ? "not called yet" : "up"}, ${counted(tools, "tool")}`
      : `${word}: ${reason}`,
    cause === "needs_sign_in" && `on the server, run ${TOOLPOOL} login ${name}`,
    withheld.tools > 0 && `${withheld.tools} withheld by the lock`,
    describeRates(recent),
    waiting > 0 && `${waiting} waiting`,
  ]
    .filter(Boolean)
    .join("; ");
}

function describeRates({ calls, errors, outcomes }: z.output<typeof rates>): string {
  if (calls === 0) return "no calls";
  if (errors === 0) return `${counted(calls, "call")}, no errors`;
  const share = (errors / calls).toLocaleString("en-US", {
    style: "percent",
    maximumSignificantDigits: 3,
  });
  const commonestFirst = Object.entries(outcomes)
    .filter(([outcome]) => outcome !== "ok")
    .toSorted(([, a], [, b]) => b - a)
    .map(([outcome, times]) => `${times} ${outcome}`);
  return `${counted(calls, "call")}, ${share} errors (${commonestFirst.join(", ")})`;
}

function describeBytes(bytes: number | undefined): string {
  return bytes === undefined ? "" : `, ${(bytes / 1e6).toFixed(1)} MB of results`;
}
