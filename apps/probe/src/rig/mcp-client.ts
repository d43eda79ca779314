import {
  Client,
  type FetchLike,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";

/** The official SDK's client, in whichever protocol era the endpoint speaks. */
export async function connectClient(
  url: string,
  token: string | undefined,
  fetch?: FetchLike,
): Promise<Client & AsyncDisposable> {
  const client = new Client(
    { name: "toolpool-probe", version: "1" },
    { versionNegotiation: { mode: "auto" } },
  );
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch,
  });
  await client.connect(transport);
  return Object.assign(client, {
    async [Symbol.asyncDispose]() {
      // A courtesy, which some endpoints refuse.
      await transport.terminateSession().catch(() => {});
      await client.close();
    },
  });
}
