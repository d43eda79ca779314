import { z } from "zod";
import type { Check } from "../report/schema.ts";
import { connectClient } from "../rig/mcp-client.ts";
import type { Rig } from "../rig/rig.ts";
import { recordOf } from "../truth.ts";
import { check } from "./checks.ts";

export const NATIVE_CAP = 1000;

const refusal = z.object({
  message: z.string().includes('"surface": "meta"'),
  data: z.object({
    code: z.literal("too_many_tools"),
    count: z.literal(NATIVE_CAP + 1),
    limit: z.literal(NATIVE_CAP),
  }),
});
const hits = z.object({ tools: z.array(z.object({ name: z.string() })) });
const record = z.object({ amount: z.number() });

/** One tool past the cap, a native pool refuses to list, and a meta pool serves that very tool. */
export async function checkCap(rig: Rig, seed: number): Promise<Check> {
  const services = await rig.serveCatalog(NATIVE_CAP + 1, seed);
  await using pools = await rig.startPools(services, { native: { surface: "native" }, meta: {} });
  await using native = await connectClient(`${pools.url}/agent/native`, rig.token);
  await using meta = await connectClient(`${pools.url}/agent/meta`, rig.token);

  const problems = await native.listTools().then(
    ({ tools }) => [`The native pool listed ${tools.length} tools.`],
    (error: unknown) =>
      refusal.safeParse(error).success ? [] : [`Not the documented refusal: ${String(error)}`],
  );

  const last = services[0]?.tools.at(-1)?.name ?? "";
  const call = async (name: string, args: Record<string, unknown>) =>
    (await meta.callTool({ name, arguments: args })).structuredContent;
  const name = hits.safeParse(await call("search_tools", { query: last })).data?.tools[0]?.name;
  const answer = await call("call_tool", { name, arguments: { id: "last" } });
  if (record.safeParse(answer).data?.amount !== recordOf(seed, last, "last").amount) {
    problems.push(`The meta pool did not serve ${last}.`);
  }
  return check("cap", `${NATIVE_CAP + 1} tools`, problems);
}
