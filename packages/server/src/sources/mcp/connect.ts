import { Client } from "@modelcontextprotocol/client";
import { IDENTITY } from "../../core/identity.ts";
import { classify, ServiceFailure } from "../failure.ts";
import { Connection, type ConnectionEvents, type Deadline } from "./connection.ts";
import type { Route } from "./transports/routes.ts";

const PROBE_TIMEOUT_MS = 3000;

/** Opens a connection by the first route that works. */
export async function connect(
  routes: readonly Route[],
  deadline: Deadline,
  events: ConnectionEvents,
): Promise<Connection> {
  let lastError: unknown;
  for (const route of routes) {
    if (route.follows && !route.follows(lastError)) continue;
    try {
      return await open(route, deadline, events);
    } catch (error) {
      if (!route.isGuess || classify(error).kind === "unauthorized") lastError = error;
    }
  }
  throw classify(lastError);
}

async function open(
  route: Route,
  deadline: Deadline,
  events: ConnectionEvents,
): Promise<Connection> {
  deadline.signal.throwIfAborted();
  const client = new Client(IDENTITY, {
    versionNegotiation: { mode: route.negotiation, probe: { timeoutMs: PROBE_TIMEOUT_MS } },
  });
  const transport = route.createTransport();
  // Neither the SDK's probe nor its wait for an SSE stream watches the signal.
  const abandoned = Promise.withResolvers<never>();
  const abandon = () => abandoned.reject(new ServiceFailure("timeout", "no answer in time"));
  deadline.signal.addEventListener("abort", abandon);
  try {
    await Promise.race([client.connect(transport, deadline), abandoned.promise]);
    return new Connection(client, transport, events);
  } catch (error) {
    const cause = transport.failure ?? error;
    await transport.close();
    throw cause;
  } finally {
    deadline.signal.removeEventListener("abort", abandon);
  }
}
