import { randomBytes } from "node:crypto";
import { sha256, tempDir } from "@fixtures/harness";
import {
  type OAuthProvider,
  startOAuthService,
  startSdkProvider,
  walkSignIn,
} from "@fixtures/identity-provider";
import { startEndpoint } from "@fixtures/services";
import { onTestFinished, vi } from "vitest";
import { createPoolServer } from "../../src/index.ts";
import { answerIn, post, TOKEN } from "../setup.ts";

export const newKey = () => randomBytes(32).toString("base64");

export function disposed<T extends AsyncDisposable>(part: T) {
  onTestFinished(async () => part[Symbol.asyncDispose]());
  return part;
}

/** The header with which eve says who is asking. */
export function as(id: string, attributes: object = {}) {
  const current = { principalId: id, principalType: "user", authenticator: "app", attributes };
  return {
    "eve-forwarded-principal": Buffer.from(JSON.stringify({ current })).toString("base64url"),
  };
}

/** Moves the clock, the providers' included. */
export function pass(seconds: number) {
  const now = Date.now() + seconds * 1000;
  vi.useFakeTimers({ toFake: ["Date"], now });
  vi.setSystemTime(now);
  onTestFinished(() => void vi.useRealTimers());
}

/** Real pool servers on one store, behind one address that takes them in turn. */
export async function deploy(
  mcpServers: object,
  { replicas = 1, agent = {}, pool = {}, ...rest }: any = {},
) {
  const state = disposed(await tempDir());
  const log: any[] = [];
  const record = (fields: object, message: string) => void log.push({ ...fields, message });
  const config = {
    encryptionKey: newKey(),
    mcpServers,
    agents: { tester: { tokenSha256: [sha256(TOKEN)], users: true, ...agent } },
    pools: {
      main: { servers: Object.keys(mcpServers), agents: ["tester"], surface: "native", ...pool },
    },
    ...rest,
  };
  const start = () =>
    Array.from({ length: replicas }, () =>
      createPoolServer(config, { stateDir: state.path, logger: { info: record, warn: record } }),
    );
  let servers = start();
  let turn = 0;
  const handle = async (request: Request) =>
    servers[turn++ % replicas]?.fetch(request) ?? Response.error();
  const stop = () => Promise.all(servers.map((server) => server.close()));
  const { url } = disposed(await startEndpoint((_received, request) => handle(request)));
  onTestFinished(async () => {
    await stop();
  });

  const send = async (method: string, path: string, headers: object, body?: unknown) => {
    const response = await fetch(`${url}/agent/main/${path}`, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, ...headers },
      ...(body !== undefined && { body: JSON.stringify(body) }),
    });
    const json: any = await response.json();
    return {
      status: response.status,
      ...json,
      code: json.error?.data.code,
      message: json.error?.message,
    };
  };
  const link = (id: string, body: unknown = { service: "notes" }) =>
    send("POST", "sign-in", as(id), body);
  const call = async (id: string | undefined, name = "notes__whoami") =>
    (await answerIn(post(url, "tools/call", { name, arguments: {} }, id ? as(id) : {}))).result;

  return {
    url,
    log,
    config,
    stateDir: state.path,
    send,
    handle,
    link,
    call,
    /** Whose account a call ran on, or the code of its failure. */
    async who(id: string | undefined, name?: string) {
      const result = await call(id, name);
      return result.isError
        ? result._meta["toolpool/error"].code
        : result.structuredContent.account;
    },
    async signIn(id: string, account = id) {
      const made = await link(id);
      if (!made.url) throw new Error(made.message);
      return walkSignIn(made.url, { account });
    },
    signOut: (id: string, service = "notes") => send("DELETE", `sign-in/${service}`, as(id)),
    async restart(changes: object = {}) {
      await stop();
      Object.assign(config, changes);
      servers = start();
    },
  };
}

/** A pool with one service, "notes", behind an OAuth provider. */
export async function notesPool({ provider: given, signIn = {}, service = {}, ...rest }: any = {}) {
  const provider: OAuthProvider & Record<string, any> = disposed(
    await (given ?? startSdkProvider()),
  );
  const notes = disposed(await startOAuthService(provider, service));
  const pool = await deploy(
    { notes: { url: notes.mcpUrl, signIn: { per: "user", ...signIn } } },
    rest,
  );
  const refreshes = () =>
    provider.tokenRequests.filter(({ grant_type }) => grant_type === "refresh_token").length;
  return { provider, notes, pool, refreshes, lastToken: () => notes.calls.at(-1)?.token ?? "" };
}
