import { CONFIG_FILES } from "../find-config.ts";
import { type OutputOptions, report } from "../output.ts";
import { appDependencies, isEveApp } from "./app.ts";
import { CONNECTION_FILE, TOOLS_FILE } from "./eve-files.ts";
import { initOneFile } from "./one-file.ts";
import { describe, type Outcome } from "./outcome.ts";
import { initServer } from "./server.ts";
import { exists } from "./write-files.ts";

export interface InitOptions extends OutputOptions {
  readonly from?: string;
  readonly pool: string;
  /** Asks for a separate server, to which a pool inside the app moves. */
  readonly server?: boolean;
}

const ONE_FILE_OFFER =
  "For a pool inside this app, with no server or token, install @toolpool/eve and run init again without these files.";

/** Writes the one file of a pool inside an eve app where it can, and otherwise a server's files. */
export async function init(options: InitOptions): Promise<void> {
  const outcome = await setUp(options);
  report(outcome, describe(outcome), options);
}

async function setUp({ pool, from, server }: InitOptions): Promise<Outcome> {
  if (!isEveApp()) return initServer(pool, from);
  if (server) {
    // Loaded here, so that no other command pays for the parser.
    const { moveToServer } = await import("./move/move.ts");
    return (from === undefined && (await moveToServer())) || initServer(pool, from);
  }
  if ([...CONFIG_FILES, CONNECTION_FILE, TOOLS_FILE].some(exists)) return initServer(pool, from);
  if (appDependencies().includes("@toolpool/eve")) return initOneFile(pool, from);
  const outcome = await initServer(pool, from);
  return { ...outcome, notes: [ONE_FILE_OFFER, ...outcome.notes] };
}
