import { Client } from "@modelcontextprotocol/client";
import { IDENTITY } from "../../core/identity.ts";
import { SourceFailure } from "../failure.ts";
import type { ListContext } from "../source.ts";
import { classify } from "./classify.ts";
import { Connection, type ConnectionEvents } from "./connection.ts";
import type { Route } from "./transports/routes.ts";

const PROBE_TIMEOUT_MS = 3000;

/** Opens a connection by the first route that works. */
export async function connect(
  routes: readonly Route[],
  context: ListContext,
  events: ConnectionEvents,
): Promise<Connection> {
  let lastError: unknown;
  for (const route of routes) {
    if (route.follows && !route.follows(lastError)) continue;
    try {
      return await open(route, context, events);
    } catch (error) {
      if (!route.isGuess || /^(?:unauthorized|needs_sign_in)$/.test(classify(error).kind))
        lastError = error;
    }
  }
  throw classify(lastError);
}

async function open(
  route: Route,
  { signal, timeoutMs }: ListContext,
  events: ConnectionEvents,
): Promise<Connection> {
  signal.throwIfAborted();
  const client = new Client(IDENTITY, {
    versionNegotiation: { mode: route.negotiation, probe: { timeoutMs: PROBE_TIMEOUT_MS } },
  });
  const transport = route.createTransport();
  // Neither the SDK's probe nor its wait for an SSE stream watches the signal.
  const abandoned = Promise.withResolvers<never>();
  const abandon = () => abandoned.reject(new SourceFailure("timeout", "no answer in time"));
  signal.addEventListener("abort", abandon);
  try {
    await Promise.race([
      client.connect(transport, { signal, timeout: timeoutMs }),
      abandoned.promise,
    ]);
    return new Connection(client, transport, events);
  } catch (error) {
    const cause = transport.failure ?? error;
    await transport.close();
    throw cause;
  } finally {
    signal.removeEventListener("abort", abandon);
  }
}
