import { isMarked } from "@internal/helpers";
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { isAppPool } from "./app-pool.ts";
import { CommandError, codeOf, EXIT } from "./command-error.ts";
import { exitWith } from "./exit.ts";
import { findConfig } from "./find-config.ts";
import { parseHost, parsePool, wholeNumber } from "./flags.ts";
import { parseTokenEnv, withRequestFlags, withTargetFlags } from "./inspect/target-flags.ts";
import { setRunningCommand, TOOLPOOL, withNextCommands } from "./next-command.ts";
import { plain } from "./output.ts";
import { token } from "./token.ts";

// Each command loads its own code, so that none waits for the server or the tokenizer without need.
const program = new Command("toolpool")
  .description("Serve pools of MCP tools to agents.")
  .version(manifest.version)
  .exitOverride()
  .addHelpText("after", `\nStart with "${TOOLPOOL} init". Each command has its own --help.`)
  .hook("preAction", (_program, command) => setRunningCommand(command));

program
  .command("init")
  .summary("set up a pool, and an eve app's files for it")
  .description(
    "In an eve app with @toolpool/eve, write the one file of a pool inside the app. Otherwise write toolpool.json with one pool and one agent, show that agent's token once, and give an eve app its files. Only --server changes a file that you have edited.",
  )
  .option("--from <file>", "import the MCP servers of another client, such as Cursor or Codex")
  .option("--pool <name>", "the pool's name", parsePool, "assistant")
  .option("--server", "set up a separate server, and move the app's own pool to it")
  .option("--json", "print the result as JSON")
  .addHelpText(
    "after",
    `
Imported secrets go to .env.local, or for a server to .env.toolpool.

Examples:
  ${TOOLPOOL} init --from .vscode/mcp.json
  ${TOOLPOOL} init --from ~/.cursor/mcp.json`,
  )
  .action(async (options) => (await import("./init/init.ts")).init(options));

program
  .command("serve")
  .summary("run the pool server")
  .description("Run the pool server. It picks up a changed config or lock, and SIGTERM drains it.")
  .option("--config <file>", "a .ts module, or JSON with comments (default: the one here)")
  .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), 8787)
  .option("--host <address>", "the interface to listen on", parseHost, "127.0.0.1")
  .option("--state <dir>", "where to keep state, such as paged results", ".toolpool")
  .option("--lock <file>", "default: toolpool.lock.json beside the config, if it is there")
  .action(async (options) => {
    const { serve } = await import("./serve.ts");
    const config = options.config ?? findConfig();
    if (isAppPool(config)) {
      throw new CommandError(
        `The pool of ${config} starts with the app. To give it a server, run "${TOOLPOOL} init --server". Or give --config a server's config.`,
      );
    }
    await serve({ ...options, config });
  });

program
  .command("lock")
  .summary("pin the services' tools, or check them against the pins")
  .description(
    "Write a lock file of each tool's class, description and schemas. While it is beside the config, the server withholds any tool that is new or changed.",
  )
  .option("--config <file>", "default: the config in this folder")
  .option("--lock <file>", "default: toolpool.lock.json beside the config")
  .option("--state <dir>", "the server's state, for services with a sign-in (default: .toolpool)")
  .option("--check", "write nothing; print the differences, and exit with 5 if there are any")
  .option("--json", "print the result as JSON")
  .action(async (options) => (await import("./lock.ts")).lock(options));

const grantCommand = (name: string) =>
  program
    .command(name)
    .argument("<service>", 'a service with "signIn": { "per": "pool" }')
    .option("--config <file>", "default: the config in this folder")
    .option("--state <dir>", "the server's state (default: .toolpool, here or beside the config)")
    .option("--for-lock", 'for "per": "user": your own grant, which only toolpool lock uses');

grantCommand("login")
  .summary("sign the pool in to a service, with one shared account")
  .description(
    "Sign the pool in to a service. It prints a link, which may be opened on another machine.",
  )
  .option(
    "--port <number>",
    "where the browser comes back (default: any free port)",
    wholeNumber(0, 65_535),
  )
  .action(async (service, options) => (await import("./login/login.ts")).login(service, options));

grantCommand("logout")
  .summary("revoke that sign-in")
  .description("Forget the pool's grant for a service, and revoke it at the provider.")
  .option("--json", "print the result as JSON")
  .action(async (service, options) => (await import("./login/login.ts")).logout(service, options));

program
  .command("token")
  .summary("make an agent's token")
  .description("Make an agent's token, show it once, and give its hash for the config.")
  .option("--json", "print the result as JSON")
  .action(token);

withTargetFlags(program.command("tools"))
  .summary("list or search a pool's tools")
  .description("List the tools that an agent is given, or search them as it would.")
  .argument("[words...]", "what to search for, such as: open a ticket")
  .option("--limit <number>", "how many hits a search gives", wholeNumber(1, 50), 8)
  .option("--all", "with a config, list every service tool that the pool lets through")
  .action(async (words, options) => (await import("./inspect/tools.ts")).tools(words, options));

withTargetFlags(program.command("call"))
  .summary("call one tool, and show what the model would read")
  .description("Call one tool, and show what the model would read. A write needs --write.")
  .argument("<tool>", "its name, as toolpool tools shows it")
  .argument("[arguments...]", "a JSON object, @<file> to read one, or - for stdin")
  .option("--write", "let the call run although it may change something")
  .option("--select <jmespath>", "keep part of a read's result, as the model can")
  .option("--whole", "show all of a large result, in place of its outline")
  .option("--raw", "print the MCP result as it came")
  .addHelpText(
    "after",
    `
Examples:
  ${TOOLPOOL} call crm__find_customer '{"email":"ada@example.com"}'
  ${TOOLPOOL} call crm__list_tickets --select 'tickets[].id'
  ${TOOLPOOL} call crm__write__open_ticket @ticket.json --write`,
  )
  .action(async (name, words, options) =>
    (await import("./call/call.ts")).call(name, words, options),
  );

withTargetFlags(program.command("doctor"))
  .summary("check a config or a live endpoint")
  .description(
    "Check a config or a live MCP endpoint step by step, and name the fix for the first thing wrong. No service's tool is called.",
  )
  .action(async (options) => (await import("./inspect/doctor.ts")).doctor(options));

withRequestFlags(
  program
    .command("status")
    .option("--url <url>", "the server (default: TOOLPOOL_URL, or else http://127.0.0.1:8787)")
    .option(
      "--token-env <name>",
      "the variable with an operator's token (default: TOOLPOOL_OPERATOR_TOKEN, which for a local server may be in .env.toolpool, or else TOOLPOOL_TOKEN)",
      parseTokenEnv,
    ),
)
  .summary("show how a running server and its services are")
  .description(
    'Show which services of a running server are up and why not, and recent error rates. It exits with 4 unless the server is ready. The config must have "operators".',
  )
  .action(async (options) => (await import("./inspect/status.ts")).status(options));

withTargetFlags(program.command("probe"))
  .summary("guard your pools in CI")
  .description(
    "Fail when a service is down or, against a baseline, when a pool has lost tools, a tool has changed between read and write, tokens have grown or recall has fallen. No service's tool is called.",
  )
  .option("--output <dir>", "where report.json, report.md and baseline.json go", "toolpool-probe")
  .option("--baseline <file>", "an earlier run's baseline.json or report.json")
  .option("--tolerance <percent>", "how much tokens may grow", "5")
  .option("--queries <file>", "requests and the tools that they should find, as JSON lines")
  .action(async (options) => (await import("./probe/probe.ts")).probe(options));

// As in `toolpool tools | head`. The command goes on, to stop the services that it started.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  const isOurs =
    error instanceof CommandError || (error instanceof Error && isMarked(error, "ConfigError"));
  // Commander has printed its own.
  if (isOurs) {
    const message = error instanceof CommandError ? error.message : withNextCommands(error.message);
    console.error(message.split("\n").map(plain).join("\n"));
  } else if (!(error instanceof CommanderError)) throw error;
  exitWith(Object(error).exitCode ?? EXIT.input);
}
