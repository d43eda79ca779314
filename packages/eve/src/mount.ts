import { hash, randomBytes } from "node:crypto";
import type { PoolDefinition } from "@toolpool/connections";
import { defineExtensionPool } from "@toolpool/connections/extension";
import { defineDynamic } from "eve/instructions";
import { isEphemeral, publicUrlOf } from "./environment.ts";
import { localPool } from "./local-pool.ts";
import { invalid, type SortedOptions, sortOptions, type ToolpoolOptions } from "./options.ts";
import { planServer, STATE_DIR } from "./server-config.ts";
import { atAppOrigin, type SignInChannel, signInChannel } from "./sign-in.ts";

/** What the extension's files export. */
export interface Mount extends Omit<PoolDefinition, "connection"> {
  readonly signIn: SignInChannel;
}

const BASE_PATH = "/eve/v1/toolpool";
// It resolves nowhere, and it shows in messages.
const IN_PROCESS = "https://in-process.invalid";

/** Checks the options. It starts nothing and asks no service. */
export function mount(given: ToolpoolOptions): Mount {
  const options = sortOptions(given);
  const parts = options.config ? mountLocal(options) : mountRemote(options);
  return given.suggestions === false ? { ...parts, suggestions: defineDynamic(() => null) } : parts;
}

function mountRemote({ agent }: SortedOptions): Mount {
  // Read at run time, so that `eve build` needs no TOOLPOOL_URL.
  const url = agent.url ?? (() => process.env.TOOLPOOL_URL ?? "");
  return {
    ...defineExtensionPool({ ...agent, url }),
    signIn: signInChannel(BASE_PATH, undefined),
  };
}

function mountLocal(options: SortedOptions): Mount {
  const { lock, logger, stateDir, basePath = BASE_PATH } = options.host;
  if (!/^(?:\/[\w~-][\w.~-]*)+$/.test(basePath)) {
    throw invalid(`"basePath" must be a path with no slash at its end, such as ${BASE_PATH}.`);
  }
  // It never leaves this closure, so only the agent's own calls are admitted.
  const token = randomBytes(32).toString("base64url");
  const { config, pool, hasSignIn, needsPeople } = planServer(options, hash("sha256", token));
  const ephemeral = options.host.ephemeral ?? isEphemeral(stateDir !== undefined);
  const configOf = () => ({
    ...config,
    publicUrl: config.publicUrl ?? (hasSignIn ? publicUrlOf(basePath) : undefined),
  });
  const handle = localPool(configOf, {
    basePath,
    ephemeral,
    lock,
    logger,
    stateDir: ephemeral ? undefined : (stateDir ?? STATE_DIR),
  });

  const settings = {
    asUser: needsPeople,
    // Asking costs no request here, and a service that has just connected shows at once.
    ttlMs: 0,
    ...options.agent,
    url: IN_PROCESS + basePath,
    pool,
    getToken: () => token,
  };
  return {
    ...defineExtensionPool(settings, async (request) => handle(await atAppOrigin(request))),
    signIn: signInChannel(basePath, hasSignIn ? handle : undefined),
  };
}
