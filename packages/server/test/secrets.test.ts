import { expect, test, vi } from "vitest";
import { redactingProgress } from "../src/pool/chain/redact-result.ts";
import { Credential } from "../src/sources/credentials/credential.ts";
import { secretsIn } from "../src/sources/credentials/secrets.ts";

const SECRET = "marked@secret-77";
const encoded = encodeURIComponent(SECRET);
const remote = (headers: object): any => ({ url: "http://127.0.0.1/mcp", headers });
const local = (env: object, ...args: string[]): any => ({ command: "service", env, args });

test.each([
  ["another scheme", remote({ Authorization: `Token ${SECRET}` })],
  ["a scheme's field", remote({ Authorization: `Token token="${SECRET}"` })],
  ["Basic", remote({ Authorization: `Basic ${btoa(`me:${SECRET}`)}` })],
  ["one of two cookies", remote({ Cookie: `theme=dark; sid=${SECRET}` })],
  ["a URL's password", local({ DATABASE_URL: `postgres://me:${encoded}@db/app` })],
  ["a URL's query", local({}, `http://127.0.0.1/mcp?region=eu&api_key=${encoded}`)],
  ["a connection string", local({ DB: `Server=db;Password=${SECRET};` })],
  ["headers as JSON", local({ HEADERS: `{"Authorization": "Bearer ${SECRET}"}` })],
])("a secret in %s is removed when a service quotes it alone", (_name, config) => {
  const credential = new Credential(secretsIn(config));
  expect(credential.redact(`bad key ${SECRET}.`)).toBe("bad key [redacted].");
});

test("a child's other settings can still be named", () => {
  const config = local({ DB: "Server=db.internal;Database=customers" }, "--root=/srv/documents");
  const text = "no customers at db.internal or in /srv/documents";
  expect(new Credential(secretsIn(config)).redact(text)).toBe(text);
});

test("a call's own token is still known after many other calls", async () => {
  let issued = 0;
  const credential = new Credential([], {
    get: async () => ({ value: `marked-${issued++}-token` }),
  } as any);
  const request = { send: async () => ({ statusCode: 200, headers: {} }), discard() {} };
  for (let n = 0; n < 100; n++) await credential.authorize({ access: "read" }, request);
  expect(credential.redact("marked-0-token")).toBe("[redacted]");
});

test("news of progress is redacted", () => {
  const onProgress = vi.fn();
  const context = redactingProgress({ onProgress } as any, new Credential([SECRET]));
  context.onProgress?.({ progress: 1, message: `trying ${SECRET}` });
  expect(onProgress).toHaveBeenCalledWith({ progress: 1, message: "trying [redacted]" });
});
