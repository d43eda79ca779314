import { connect } from "@vercel/connect/eve";
import { defineMcpClientConnection } from "eve/connections";
import { expect, test, vi } from "vitest";
import { withEvents } from "../src/events.ts";
import { connectToken } from "../src/index.ts";
import { connectUser } from "../src/user.ts";
import { newConnector, vercel } from "./setup.ts";

vi.mock("@vercel/connect/eve", { spy: true });

/** Stands in for a later SDK, whose `connect()` puts a bridge in its metadata. */
function withLaterSdk() {
  const bridge = { createAdapter() {}, verify() {} };
  vi.mocked(connect).mockImplementationOnce(({ connector }: any): any => ({
    vercelConnect: { connector, experimental_events: bridge },
  }));
  return bridge;
}

test("on the installed SDK, which has no bridge, the error names the version", () => {
  for (const auth of [connectToken("mail/acme"), connectUser("mail/acme")]) {
    expect(() => withEvents(auth)).toThrow(
      expect.objectContaining({
        code: "events_unsupported",
        message: expect.stringContaining("@vercel/connect 2.7.0 or later"),
      }),
    );
  }
});

test.each([
  [connectToken, { principalType: "app" }],
  [connectUser, {}],
])(
  "the SDK's bridge reaches eve's connection, with the adapter's permissions (%#)",
  (adapter, own) => {
    const bridge = withLaterSdk();
    const auth = withEvents(adapter({ connector: "mail/acme", scopes: ["read"] }));
    expect(connect).toHaveBeenLastCalledWith({
      connector: "mail/acme",
      tokenParams: { scopes: ["read"] },
      ...own,
    });
    const connection: any = defineMcpClientConnection({
      url: vercel.url,
      description: "Mail.",
      auth,
      experimental: { events: { onEvent() {} } },
    });
    expect(connection.auth.vercelConnect.experimental_events).toBe(bridge);
  },
);

test("tokens and revoking stay the adapter's, which is left as it was", async () => {
  withLaterSdk();
  const plain = connectToken(newConnector());
  const auth = withEvents(plain);
  const { token } = await auth.getToken();
  expect((await plain.getToken()).token).toBe(token);
  expect(Object.keys(auth)).toEqual(Object.keys(plain));
  expect(Object.keys(plain.vercelConnect)).toEqual(["connector"]);
  await auth.revoke();
  expect(vercel.connect.tokens.has(token)).toBe(false);
});

test.each<[any, RegExp]>([
  [connectToken({ connector: { production: "mail/acme" } }), /needs one UID/],
  [{ getToken() {} }, /takes a connectToken/],
  [undefined, /takes a connectToken/],
])("what can have no bridge is refused (%#)", (auth, message) => {
  expect(() => withEvents(auth)).toThrow(message);
});
