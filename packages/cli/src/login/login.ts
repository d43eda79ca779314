import { isLoopback, isMarked } from "@internal/helpers";
import { openSharedGrant, type SharedGrant } from "@toolpool/server";
import { CommandError, EXIT } from "../command-error.ts";
import { findConfig } from "../find-config.ts";
import { loadPools } from "../load-pools.ts";
import { nextCommand } from "../next-command.ts";
import { type OutputOptions, plain, report } from "../output.ts";
import { findStateDir } from "../state-dir.ts";
import { listenForCallback } from "./callback.ts";

interface GrantOptions {
  readonly config?: string;
  readonly state?: string;
  readonly forLock?: boolean;
}

const SERVER_CHECK_MS = 3000;

/** Makes the one grant of a service with `"per": "pool"`. A running server uses it at once. */
export function login(
  service: string,
  options: GrantOptions & { readonly port?: number },
): Promise<void> {
  return withGrant(service, options, async (grant) => {
    const link = options.port === undefined ? await serverLink(grant) : undefined;
    if (link) {
      console.log(`Open this link in a browser, on any machine:\n\n  ${link.url}\n`);
      await link.signedIn();
    } else await loginHere(grant, options.port ?? 0);
    const use = options.forLock
      ? `Now run ${nextCommand("lock")}.`
      : "Every agent that can use it shares this account.";
    console.log(plain(`Signed in to ${service}. ${use}`));
  });
}

/** Forgets that grant, and revokes it at the provider. */
export function logout(service: string, options: GrantOptions & OutputOptions): Promise<void> {
  return withGrant(service, options, async (grant) => {
    const { wasSignedIn, revoked } = await grant.revoke();
    const verdict = !wasSignedIn
      ? `Nobody was signed in to ${service}. If the server has another --state, give that.`
      : revoked
        ? `Signed out of ${service}, and the provider has revoked the grant.`
        : `Signed out of ${service}. The provider has not revoked the grant, so end it there too.`;
    report({ service, wasSignedIn, revoked }, [verdict], options);
  });
}

/** Only a server that runs on this store can show the link's page. */
async function serverLink(
  grant: SharedGrant,
): Promise<Awaited<ReturnType<SharedGrant["linkAt"]>> | undefined> {
  const { publicUrl } = grant;
  // A browser on another machine could not open a loopback link.
  if (publicUrl === undefined || isLoopback(new URL(publicUrl).hostname)) return undefined;
  const link = await grant.linkAt(publicUrl);
  const signal = AbortSignal.timeout(SERVER_CHECK_MS);
  const page = await fetch(link.url, { method: "HEAD", redirect: "manual", signal }).catch(
    () => undefined,
  );
  return page?.ok ? link : undefined;
}

async function loginHere(grant: SharedGrant, port: number): Promise<void> {
  await using callback = await listenForCallback(port);
  const { url, redirectUri, finish } = await grant.begin(callback.origin);
  console.log(`Open this link in a browser:

  ${url}

It ends at ${redirectUri}, which a client of your own must allow.
In a browser on another machine that page fails to load. Paste its whole address here.
`);
  await callback.receive(new URL(url).searchParams.get("state") ?? "", finish);
}

async function withGrant(
  service: string,
  { config, state, forLock }: GrantOptions,
  use: (grant: SharedGrant) => Promise<void>,
): Promise<void> {
  const file = config ?? findConfig();
  const { config: loaded, app } = await loadPools(file);
  const stateDir = state ?? app?.stateDir ?? findStateDir(file);
  if (stateDir === undefined && !loaded?.store) {
    throw new CommandError(
      `The config is in another folder, so it is not clear where its server keeps its state. Give --state: the server's own, or else .toolpool in the folder that it is started in.`,
    );
  }
  const warn = (fields: object, message: string) =>
    console.error(plain(`${message}. ${"reason" in fields ? String(fields.reason) : ""}`));
  await using grant = openSharedGrant(loaded, service, {
    stateDir,
    forLock,
    logger: { info() {}, warn },
  });
  await use(grant).catch((error: unknown) => {
    if (!(error instanceof Error) || !isMarked(error, "SignInError")) throw error;
    throw Object.assign(new CommandError(error.message), { exitCode: EXIT.credential });
  });
}
