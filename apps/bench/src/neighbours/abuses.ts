import { connect } from "node:net";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunningPoolServer } from "@fixtures/harness";
import { ask, MCP_HEADERS, type Result } from "../processes.ts";

export interface Stage {
  readonly pool: RunningPoolServer;
  readonly stateDir: string;
}

/** Does one bad thing, for as long as it takes or until the pool stops it. */
export type Abuse = (stage: Stage) => Promise<unknown>;

const own = ({ pool }: Stage, name: string, args: object): Promise<Result | undefined> =>
  ask(pool.url, "tools/call", { name, arguments: args }).catch(() => undefined);
const read = (stage: Stage, name: string, args: object = {}) =>
  own(stage, "call_tool", { name, arguments: args });
const save = (stage: Stage, _callId: string) =>
  own(stage, "call_write_tool", {
    name: "crm__write__save",
    arguments: { megabytes: 0.02 },
    _callId,
  });

/** `count` runs, `width` at a time. */
async function repeat(count: number, width: number, work: (n: number) => unknown): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

/** Sends requests on sockets that nobody reads, and closes them after a while. */
async function abandon({ pool }: Stage, count: number, params: object): Promise<void> {
  const { hostname, port, host, pathname } = new URL(pool.url);
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const headers = Object.entries({ ...MCP_HEADERS, host, "content-length": body.length });
  const head = headers.map(([name, value]) => `${name}: ${value}\r\n`).join("");
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect(Number(port), hostname).on("error", () => {});
    socket.pause().write(`POST ${pathname} HTTP/1.1\r\n${head}\r\n${body}`);
    sockets.push(socket);
    await sleep(5);
  }
  await sleep(5000);
  for (const socket of sockets) socket.destroy();
}

function readLarge(stage: Stage, name: string): Promise<void> {
  return repeat(24, 8, async () => {
    const result = await read(stage, name, { megabytes: 4 });
    if (!result?.structuredContent?.truncated) throw new Error(`A reply of ${name} was not taken.`);
  });
}

const search = (stage: Stage) => own(stage, "search_tools", { query: "find an invoice" });

export const ABUSES: Record<string, Abuse> = {
  "A first search over the large catalog": search,
  "A reload, and a search": async (stage) => {
    stage.pool.child.kill("SIGHUP");
    await stage.pool.waitFor(/The config was reloaded/);
    await search(stage);
  },
  "Retries of a tool that gives HTTP 500": (stage) =>
    repeat(200, 4, () => read(stage, "crm__fail")),
  "Costly schemas and patterns": (stage) =>
    repeat(10, 2, async () => {
      await read(stage, "crm__refs", { field0: { field0: "a" } });
      await read(stage, "crm__pattern", { text: `${"a".repeat(50)}!` });
      await read(stage, "crm__unique", { rows: Array.from({ length: 5000 }, (_, id) => ({ id })) });
    }),
  "4 MB replies, which fill the store": (stage) => readLarge(stage, "crm__rows"),
  "4 MB replies as text, on event streams": (stage) => readLarge(stage, "crm__text_rows"),
  "4 MB replies as text and data, on stdio": (stage) => readLarge(stage, "child__text_rows"),
  "Calls that hang in every slot": (stage) =>
    abandon(stage, 200, { name: "call_tool", arguments: { name: "crm__hang" } }),
  "Clients that never read 4 MB replies": (stage) =>
    abandon(stage, 40, {
      name: "call_tool",
      arguments: { name: "crm__rows", arguments: { megabytes: 4 } },
      _meta: { "toolpool/whole": true },
    }),
  "Programs that never end": (stage) =>
    repeat(16, 16, () => own(stage, "execute_code", { code: "for (;;);" })),
  "Keyed writes past their share": (stage) => repeat(600, 8, (n) => save(stage, `many-${n}`)),
  "Keyed writes while state.sqlite is locked": async (stage) => {
    using lock = new DatabaseSync(`${stage.stateDir}/state.sqlite`, { timeout: 5000 });
    lock.exec("BEGIN EXCLUSIVE");
    await repeat(8, 8, (n) => save(stage, `locked-${n}`));
  },
  "Calls while the log's reader stalls": async (stage) => {
    stage.pool.child.stderr?.pause();
    await repeat(3000, 4, () => read(stage, "crm__echo"));
    stage.pool.child.stderr?.resume();
  },
  "An oversize stdio reply, then a child that never reads": async (stage) => {
    await read(stage, "child__rows", { megabytes: 40 });
    await read(stage, "child__go_deaf");
    const call = { name: "child__echo", arguments: { text: "x".repeat(1e6) } };
    await abandon(stage, 100, { name: "call_tool", arguments: call });
  },
};

export function hugeReply(stage: Stage): Promise<Result | undefined> {
  return read(stage, "crm__rows", { megabytes: 30 });
}
