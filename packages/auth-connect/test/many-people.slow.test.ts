import { expect, test } from "vitest";
import { connectUser } from "../src/user.ts";
import { newConnector, tokenRequests, vercel } from "./setup.ts";

test("5,000 people who each come twice cause 5,000 token requests", async () => {
  const connector = newConnector();
  const auth = connectUser(connector);
  const connection = { url: "https://notes.test/mcp" };
  const tokenOf = async (principal: any) => (await auth.getToken({ principal, connection })).token;
  const people = Array.from({ length: 5000 }, (_, index) => ({
    type: "user" as const,
    id: `u${index}`,
    issuer: "idp",
  }));
  for (const each of people) vercel.connect.grant(connector, each);
  for (let round = 0; round < 2; round += 1) {
    const owners = [];
    for (let start = 0; start < people.length; start += 50) {
      const batch = people.slice(start, start + 50).map(tokenOf);
      owners.push(...(await Promise.all(batch)).map((t) => vercel.connect.tokens.get(t)?.subject));
    }
    expect(owners).toEqual(people);
  }
  expect(tokenRequests).toHaveLength(5000);
});
