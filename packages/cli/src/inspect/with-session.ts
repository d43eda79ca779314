import { CommandError } from "../command-error.ts";
import type { LocalSettings } from "./local-server.ts";
import { Session } from "./session.ts";
import { chooseConfig, endpointUrl, liveTarget, type TargetOptions } from "./target.ts";

/** Gives `work` a session with the one endpoint that the flags name: a live one, or a config's pool. */
export async function withSession(
  options: TargetOptions,
  settings: LocalSettings,
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const file = chooseConfig(options);
  await using server =
    file === undefined
      ? undefined
      : await (await import("./local-server.ts")).startLocalServer(file, options, settings);
  const [pool = "", ...others] = server?.pools ?? [];
  if (server && (!pool || others.length > 0)) {
    throw new CommandError(`Choose a pool with --pool: ${server.pools.join(", ")}.`);
  }
  await using session = await Session.open(
    server ? server.target(pool) : liveTarget(endpointUrl(options), options),
  );
  await work(session);
}
