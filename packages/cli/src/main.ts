import { ConfigError } from "@toolpool/server";
import { Command, InvalidArgumentError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { CommandError } from "./command-error.ts";
import { serve } from "./serve.ts";

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

function parseHost(text: string): string {
  // Node reads an empty host as every interface.
  if (text.trim() !== "") return text.trim();
  throw new InvalidArgumentError("Give an address, such as 127.0.0.1.");
}

const program = new Command("toolpool")
  .description("Serve pools of MCP tools to agents.")
  .version(manifest.version);

program
  .command("serve")
  .description("run the pool server")
  .requiredOption("--config <file>", "toolpool.config.ts, or JSON with comments")
  .option("--port <number>", "the port, or 0 for any free one", parsePort, 8787)
  .option("--host <address>", "the interface to listen on", parseHost, "127.0.0.1")
  .option("--state <dir>", "where to keep state, such as paged results", ".toolpool")
  .action(serve);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError || ConfigError.is(error))) throw error;
  program.error(error.message);
}
