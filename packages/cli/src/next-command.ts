import type { Command } from "commander";
import { commandFor, quoted } from "./init/commands.ts";

/** The flags that say which pool is meant, and how it is reached. */
const CARRIED = [
  "config",
  "url",
  "pool",
  "state",
  "lock",
  "tokenEnv",
  "allowInsecureHttp",
  "timeout",
];
/** The server does not know how its operator starts the command. */
const IN_SERVER_ADVICE = /(?<=\b[Rr]un:? )toolpool (lock|login)\b/g;

/** What starts this program in this folder. A broken package.json is for `init` to report. */
export const TOOLPOOL: string = await commandFor("toolpool").catch(() => "toolpool");

let running: Command | undefined;

export function setRunningCommand(command: Command): void {
  running = command;
}

/**
 * A command to print, which works as typed and on the same pool as the running one.
 *
 * @example nextCommand("login", "crm") // "npx toolpool login crm --config pools/a.json"
 */
export function nextCommand(name: string, ...words: string[]): string {
  const { options = [] } = running?.parent?.commands.find((one) => one.name() === name) ?? {};
  const flags = options.flatMap((option) => {
    const key = option.attributeName();
    if (!CARRIED.includes(key) || running?.getOptionValueSource(key) !== "cli") return [];
    // An agent's token is not an operator's.
    if (key === "tokenEnv" && name === "status") return [];
    const value = String(running.getOptionValue(key));
    if (option.isBoolean()) return [option.long];
    // These parts of a URL may hold a token.
    return [option.long, key === "url" && /[?#@]/.test(value) ? "<the same URL>" : quoted(value)];
  });
  return [TOOLPOOL, name, ...words, ...flags].join(" ");
}

/** A message of the server's own, with the commands in it as they are typed here. */
export function withNextCommands(message: string): string {
  return message.replace(IN_SERVER_ADVICE, (_all, name: string) => nextCommand(name));
}
