import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { CommandError, codeOf } from "../command-error.ts";

export interface CallbackListener extends AsyncDisposable {
  readonly origin: string;
  /** Runs `finish` on the first address with this `state`, be it visited or pasted. */
  receive(state: string, finish: (address: URL) => Promise<void>): Promise<void>;
}

const WAIT_MS = 900_000;
const HEADERS = {
  "content-type": "text/plain; charset=utf-8",
  "cache-control": "no-store",
  connection: "close",
};

/** Waits on loopback for the browser to come back from a provider. Port 0 takes a free one. */
export async function listenForCallback(port: number): Promise<CallbackListener> {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new CommandError(
      `Cannot listen on port ${port} (${codeOf(error)}). Choose another --port.`,
    );
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function receive(state: string, finish: (address: URL) => Promise<void>): Promise<void> {
    const done = Promise.withResolvers<void>();
    let finishing: Promise<void> | undefined;
    /** A provider ends the grant if its code is used twice. */
    const offer = (text: string): Promise<void> | undefined => {
      const address = URL.parse(text, origin);
      if (address?.searchParams.get("state") !== state) return undefined;
      // The link itself has the same state.
      if (!address.searchParams.has("code") && !address.searchParams.has("error")) return undefined;
      finishing ??= finish(address);
      return finishing;
    };

    server.on("request", (request, response) => {
      const outcome = offer(request.url ?? "");
      if (!outcome)
        return void response
          .writeHead(404, HEADERS)
          .end("This is not the sign-in that toolpool is waiting for.");
      const answer = (status: number, text: string) => {
        response.writeHead(status, HEADERS).end(text);
        done.resolve(outcome);
      };
      void outcome.then(
        () => answer(200, "You are signed in. You can close this tab."),
        () => answer(400, "You are not signed in. Your terminal says why."),
      );
    });
    const lines = createInterface({ input: process.stdin }).on("line", (line) => {
      const pasted = line.trim().replace(/^["'<]|["'>]$/g, "");
      const outcome = offer(pasted);
      if (outcome) done.resolve(outcome);
      else if (pasted)
        console.error(
          'That is not where this sign-in ended. Copy the whole address, with "code=" and "state=".',
        );
    });
    const timer = setTimeout(
      () =>
        done.reject(new CommandError("Nobody signed in within 15 minutes. Run the command again.")),
      WAIT_MS,
    );
    await done.promise.finally(() => {
      clearTimeout(timer);
      lines.close();
      process.stdin.destroy();
    });
  }

  return {
    origin,
    receive,
    async [Symbol.asyncDispose]() {
      server.close();
      // Browsers open spare connections. The one that was answered has been written to by now.
      setTimeout(() => server.closeAllConnections(), 100).unref();
    },
  };
}
