import { estimateTokens } from "@internal/probe";
import type { FetchLike, Tool } from "@modelcontextprotocol/client";
import { poolEndpoint } from "@toolpool/connections";
import { ProbeError } from "../probe-error.ts";
import type { Findings } from "../report/schema.ts";
import { connectClient } from "../rig/mcp-client.ts";
import { jsonBytes, timed, timingOf } from "../statistics.ts";
import { checkEndpoint } from "./check-endpoint.ts";

const LARGEST_SHOWN = 10;
const DESCRIPTION_SHOWN = 160;

/** Measures discovery and the listing of any MCP endpoint. It calls no service's tool. */
export async function probeEndpoint(
  given: string,
  token: string | undefined,
  repeats: number,
  baselineFile: string | undefined,
): Promise<Findings> {
  const url = checkUrl(given);
  // Field by field: across a whole report, a token as short as "token" would rewrite its keys.
  const redact = (text: string) => (token ? text.replaceAll(token, "[redacted]") : text);
  const { checks, ...found } = await checkEndpoint(url, baselineFile, redact);

  const rounds = [];
  for (let repeat = 0; repeat < repeats; repeat += 1) {
    rounds.push(
      await discover(url, token).catch((error: unknown) => explain(redact(String(error)))),
    );
  }
  const { tools = [], requests = 0, protocol = "", guidance = "" } = rounds[0] ?? {};
  const sizes = tools.map((tool) => ({
    name: redact(tool.name),
    // Before it is cut or escaped, either of which would hide a token from a later search.
    description: shorten(redact(tool.description ?? "")),
    bytes: jsonBytes(tool),
  }));
  const { origin, pathname } = new URL(url);
  return {
    checks,
    endpoint: {
      // A query may hold a key.
      url: redact(origin + pathname),
      protocol: redact(protocol),
      tools: tools.length,
      coldMs: timingOf(rounds.map(({ coldMs }) => coldMs)),
      warmMs: timingOf(rounds.map(({ warmMs }) => warmMs)),
      counts: {
        requests,
        listingBytes: jsonBytes(tools),
        listingTokens: estimateTokens(JSON.stringify(tools)),
        guidanceBytes: Buffer.byteLength(guidance),
        guidanceTokens: estimateTokens(guidance),
      },
      ...found,
      largest: sizes.toSorted((a, b) => b.bytes - a.bytes).slice(0, LARGEST_SHOWN),
    },
  };
}

function shorten(text: string): string {
  if (text.length <= DESCRIPTION_SHOWN) return text;
  return `${text.slice(0, DESCRIPTION_SHOWN).toWellFormed()}…`;
}

/** The agent's own rule, in words that fit a flag. It does not repeat a URL, which may hold a key. */
function checkUrl(url: string): string {
  try {
    return poolEndpoint({ url });
  } catch {
    throw new ProbeError(
      "--url must start with https://, or http:// on loopback, and hold no user name or password. Put a token in TOOLPOOL_TOKEN.",
    );
  }
}

interface Round {
  readonly tools: Tool[];
  readonly guidance: string | undefined;
  readonly protocol: string;
  readonly requests: number;
  readonly coldMs: number;
  readonly warmMs: number;
}

/** Cold is a new client's negotiation and listing. Warm is its second listing. */
async function discover(url: string, token: string | undefined): Promise<Round> {
  let posts = 0;
  const counting: FetchLike = (target, init) => {
    if (init?.method === "POST") posts += 1;
    return fetch(target, init);
  };
  const start = performance.now();
  await using client = await connectClient(url, token, counting);
  const list = () => client.listTools(undefined, { cacheMode: "bypass" });
  const { tools } = await list();
  const [coldMs, requests] = [performance.now() - start, posts];
  const [warmMs] = await timed(list);
  return {
    tools,
    requests,
    coldMs,
    warmMs,
    guidance: client.getInstructions(),
    protocol: client.getNegotiatedProtocolVersion() ?? "",
  };
}

function explain(reason: string): never {
  throw new ProbeError(`The endpoint did not list its tools: ${reason.slice(0, 500)}`);
}
