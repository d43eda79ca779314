import { type Command, Option } from "commander";
import { CommandError } from "../command-error.ts";
import { parsePool, wholeNumber } from "../flags.ts";

// Commander's own errors quote the value, which in these two may be a token.
export function parseTokenEnv(name: string): string {
  if (Object.hasOwn(process.env, name)) return name;
  throw new CommandError("--token-env takes the name of a variable that is set, not the token.");
}

function refuseToken(): never {
  throw new CommandError("Other programs can read a flag. Put the token in TOOLPOOL_TOKEN.");
}

/** The flags by which a command reaches a server, but for the variable that holds the token. */
export function withRequestFlags(command: Command): Command {
  return command
    .addOption(new Option("--token <token>").argParser(refuseToken).hideHelp())
    .option("--allow-insecure-http", "send the token over plain http off loopback")
    .option("--timeout <seconds>", "how long to wait for each answer", wholeNumber(1, 280), 30)
    .option("--json", "print the result as JSON");
}

/** The flags by which `tools`, `call`, `doctor` and `probe` find what to look at. */
export function withTargetFlags(command: Command): Command {
  command
    .option("--config <file>", "start this config's services here, with no server running")
    .addOption(
      new Option("--url <url>", "a running pool server, or any MCP endpoint").conflicts("config"),
    )
    .option("--pool <name>", "the pool. With a URL, it adds /agent/<name>", parsePool)
    .option(
      "--state <dir>",
      "with a config, where sign-ins and large results are kept (default: .toolpool)",
    )
    .option("--token-env <name>", "the variable with the token", parseTokenEnv, "TOOLPOOL_TOKEN");
  return withRequestFlags(command).addHelpText(
    "after",
    `
Without --config or --url, it uses TOOLPOOL_URL, or else the config in this folder,
or else the app's own pool in agent/extensions.

Exit codes:
  0  nothing failed
  1  a flag, a file, the config, or a call's name or arguments are wrong
  2  the URL is wrong, or the endpoint cannot be reached or does not speak MCP
  3  the token is missing or refused, or its agent is not in the pool
  4  the pool answers, but a service, its tools or its guidance does not,
     or a call or a check of the probe failed`,
  );
}
