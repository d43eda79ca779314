import { randomUUID } from "node:crypto";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { isPersonal } from "@internal/helpers";
import type { PoolServerConfig } from "@toolpool/server";
import { CommandError } from "../../command-error.ts";
import { ENV_FILE } from "../../env-file.ts";
import { CONFIG_FILES } from "../../find-config.ts";
import { loadConfig } from "../../load-config.ts";
import { createToken } from "../../token.ts";
import { mountFiles } from "../app.ts";
import { appEnvChange, newVariables } from "../app-env.ts";
import { commandFor } from "../commands.ts";
import { inTheWay, type Outcome, SERVER_URL } from "../outcome.ts";
import { APP_ENV_FILE, APP_STATE, MOUNT_FILE, SERVER_STATE } from "../places.ts";
import { Variables } from "../variables.ts";
import { exists } from "../write-files.ts";
import { writePrivately } from "../write-privately.ts";
import { notesOnLeftovers, readAppEnv, serverVariables } from "./move-variables.ts";
import { cannotMove, readMount } from "./read-mount.ts";
import { splitMount } from "./split-mount.ts";

/**
 * Moves the app's own pool to a server's config, with its code, secrets and state, and points the
 * app at that server. Undefined if the app has no such pool.
 */
export async function moveToServer(): Promise<Outcome | undefined> {
  const file = chooseMount();
  const split = file && splitMount(readMount(file));
  if (!split) return undefined;
  const hasState = existsSync(split.stateDir);
  const obstacle = [...CONFIG_FILES, ENV_FILE, ...(hasState ? [SERVER_STATE] : [])].find(exists);
  if (obstacle) throw inTheWay(obstacle);

  const appEnv = readAppEnv();
  const { token, tokenSha256 } = createToken();
  const operator = createToken();
  const hashes = { agent: tokenSha256, operator: operator.tokenSha256 };
  const draft = await loadDraft(file, split.configText([], hashes), appEnv);
  const services = { ...draft.mcpServers, ...draft.apis };
  const servers = Object.keys({ ...services, ...draft.functions });
  const needsPeople =
    Object.values(services).some(isPersonal) || Boolean(draft.hooks ?? draft.functions);
  const pools = Object.entries(draft.pools).map(([name, pool]) => [name, { ...pool, servers }]);
  const [config, text] = split.isData
    ? [
        CONFIG_FILES[0],
        `${JSON.stringify({ ...draft, pools: Object.fromEntries(pools) }, null, 2)}\n`,
      ]
    : [CONFIG_FILES[2], split.configText(servers, hashes)];

  const secrets = serverVariables(appEnv, text, split.isData).addOperatorToken(operator.token);
  const mountText = split.mountText(needsPeople);
  const leftovers = notesOnLeftovers(text, file, mountText);
  const access = new Variables().set("TOOLPOOL_URL", SERVER_URL).set("TOOLPOOL_TOKEN", token);
  const changes = [
    { path: config, text },
    { path: ENV_FILE, text: secrets.toEnvFile(), isSecret: true },
    appEnvChange(newVariables(access), file),
    { path: file, text: mountText, replaces: true },
  ];
  let privacyNotes: string[];
  try {
    // A copy, so that the app can go back.
    if (hasState) cpSync(split.stateDir, SERVER_STATE, { recursive: true, dereference: true });
    privacyNotes = writePrivately(changes, {
      envFiles: [ENV_FILE, APP_ENV_FILE],
      stateFolders: [SERVER_STATE, APP_STATE],
      source: undefined,
    });
  } catch (error) {
    if (hasState) rmSync(SERVER_STATE, { recursive: true, force: true });
    throw error;
  }
  return {
    written: changes.map(({ path }) => path),
    kept: [],
    services: servers,
    unset: secrets.unset(),
    envFile: ENV_FILE,
    notes: [
      `The pool is now in ${config}. The app reaches it with the token in ${APP_ENV_FILE}.`,
      ...(split.isData
        ? []
        : [`Its code may read any of the app's variables, so all were copied.`]),
      ...leftovers,
      ...(hasState ? [`Its sign-ins and other state were copied to ${SERVER_STATE}`] : []),
      ...(Object.values(services).some((service) => "signIn" in service)
        ? [`Where you registered a redirect URI, add ${SERVER_URL}/sign-in/callback/<service>.`]
        : []),
      ...split.notes,
      ...privacyNotes,
    ],
    next: [
      `${await commandFor("toolpool")} serve`,
      `${await commandFor("eve")} dev   # in another terminal`,
    ],
  };
}

function chooseMount(): string | undefined {
  const files = mountFiles();
  if (files.includes(MOUNT_FILE)) return MOUNT_FILE;
  if (files.length < 2) return files[0];
  throw new CommandError(
    `The app has several pools, so nothing was written. Name the one to move ${MOUNT_FILE}.`,
  );
}

/** Loads the config as the server will. That shows its services, and that Node can run its code. */
async function loadDraft(mount: string, text: string, appEnv: object): Promise<PoolServerConfig> {
  const draft = `toolpool.${randomUUID()}.ts`;
  Object.assign(process.env, { ...appEnv, ...process.env });
  writeFileSync(draft, text, { mode: 0o600 });
  try {
    return (await loadConfig(draft)) as PoolServerConfig;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    const reason = error.message.replaceAll(draft, CONFIG_FILES[2]);
    const fix = `A server runs it on plain Node, where an import needs its file's whole name. ${reason}`;
    throw cannotMove(mount, "has code that does not load outside eve", fix);
  } finally {
    rmSync(draft);
  }
}
