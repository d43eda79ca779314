import { tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { serve, service } from "../../test/setup.ts";
import { slowRequests } from "../../test/slow-requests.ts";

test("bodies that arrive in chunks count against their sender's share", async () => {
  const crm = await service({ tools: [tool("update")] });
  const limits = { maxBufferedBytes: 8 * 1024 ** 2 };
  const { server } = await serve({ crm: { url: crm.url } }, {}, { limits });
  const { ask, finish } = slowRequests(server);
  const unfinished = [ask(), ask()];
  expect((await ask()).status).toBe(429);
  finish();
  for (const answer of unfinished) await (await answer).text();
  expect((await ask()).status).toBe(200);
});
