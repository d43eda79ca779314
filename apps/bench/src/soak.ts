import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, tempDir } from "@fixtures/harness";
import { Command } from "commander";
import { positive } from "./flags.ts";
import { ask, startPeer, startPool } from "./processes.ts";
import { type Attempt, type Told, tally } from "./soak/tally.ts";

const PEER = "peers/ledger-service.ts";
const SERVICES = ["v1", "v2", "stdio"] as const;
const CALLERS = 24;
const UPTIME_MS = 2500;
const RECOVERY_MS = 60_000;

const { seconds } = new Command("pnpm soak")
  .description("Kill and restart services under load, and count wrong, lost and doubled results.")
  .option("--seconds <count>", "how long to go on", positive, 60)
  .parse()
  .opts<{ seconds: number }>();

await using running = new AsyncDisposableStack();
const ledger = join(running.use(await tempDir()).path, "ledger");
writeFileSync(ledger, "");
const ports = { v1: await freePort(), v2: await freePort() };
const start = async (kind: "v1" | "v2") =>
  running.use(await startPeer(PEER, kind, ledger, ports[kind]));
const peers = { v1: await start("v1"), v2: await start("v2") };
const stdio = {
  command: process.execPath,
  args: [join(import.meta.dirname, PEER), "stdio", ledger],
};
const pool = running.use(
  await startPool({ v1: { url: peers.v1.url }, v2: { url: peers.v2.url }, stdio }, "meta"),
);

async function send(name: string, id: string, _callId?: string): Promise<Told> {
  const params = { name: "call_write_tool", arguments: { name, arguments: { id }, _callId } };
  const result = await ask(pool.url, "tools/call", params).catch(() => undefined);
  if (!result) return "silence";
  if (result.isError) return { code: String(result.content?.[0]?.text.split(":")[0]) };
  return result.structuredContent?.id === id ? "ok" : "wrong";
}

/** A read, a write with no key, or a keyed write that is sent twice at once and then again. */
async function attempt(n: number): Promise<Attempt> {
  const [service, kind, id] = [SERVICES[n % 3], Math.floor(n / 3) % 3, `call-${n}`];
  if (kind === 0) return { id, isWrite: false, told: [await send(`${service}__read`, id)] };
  const save = (key?: string) => send(`${service}__write__save`, id, key);
  const told =
    kind === 1 ? [await save()] : [...(await Promise.all([save(id), save(id)])), await save(id)];
  return { id, isWrite: true, told };
}

async function recovers(service: string): Promise<boolean> {
  for (const end = Date.now() + RECOVERY_MS; Date.now() < end; await sleep(100)) {
    if ((await send(`${service}__read`, "back")) === "ok") return true;
  }
  return false;
}

await Promise.all(SERVICES.map(recovers));
const endsAt = Date.now() + 1000 * seconds;
const attempts: Attempt[] = [];
let next = 0;
let kills = 0;

async function keepCalling(): Promise<void> {
  while (Date.now() < endsAt) attempts.push(await attempt(next++));
}

async function keepKilling(): Promise<void> {
  while ((await sleep(UPTIME_MS, true)) && Date.now() < endsAt) {
    const kind = SERVICES[kills++ % 3] ?? "stdio";
    if (kind === "stdio") {
      await send("stdio__write__die", "");
    } else {
      await peers[kind].stop("SIGKILL");
      peers[kind] = await start(kind);
    }
  }
}

await Promise.all([keepKilling(), ...Array.from({ length: CALLERS }, keepCalling)]);
const recovered = (await Promise.all(SERVICES.map(recovers))).every(Boolean);
const counts = tally(attempts, readFileSync(ledger, "utf8").split("\n"));
console.log(JSON.stringify({ seconds, kills, ...counts, recovered }, null, 2));
if (counts.wrong + counts.lost + counts.doubled > 0 || !recovered) process.exitCode = 1;
