import { fail, startEndpoint } from "@fixtures/services";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createInstructionsCache } from "../src/index.ts";

const TTL_MS = 600_000;
const RETRY_MS = 30_000;
const MAX_ENTRIES = 3;

const ask = fc.record({
  after: fc.constantFrom(0, 1, RETRY_MS - 1, RETRY_MS, TTL_MS - 1, TTL_MS),
  path: fc.constantFrom("/a", "/b"),
  scope: fc.constantFrom(undefined, "ann"),
  answer: fc.constantFrom("guidance", "none", "error"),
  /** For each of the concurrent askers, whether it cancels once the request has arrived. */
  cancels: fc.array(fc.boolean(), { minLength: 1, maxLength: 3 }),
});

test("over any history, the cache answers and asks as the rules say", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  let respond = (): Promise<object | undefined> => Promise.resolve(undefined);
  await using endpoint = await startEndpoint(async ({ id }) => {
    const result = await respond();
    return result ? Response.json({ jsonrpc: "2.0", id, result }) : fail(503);
  });

  const property = fc.asyncProperty(fc.array(ask, { maxLength: 30, size: "max" }), async (asks) => {
    const onError = vi.fn();
    const cache = createInstructionsCache({ maxEntries: MAX_ENTRIES, onError });
    // In order of use, the oldest first.
    const model = new Map<string, { text: string | undefined; until: number }>();

    for (const [step, { after, path, scope, answer, cancels }] of asks.entries()) {
      vi.setSystemTime(Date.now() + after);
      const key = `${path} for ${scope}`;
      const fresh = answer === "guidance" ? `${key} at step ${step}` : undefined;
      const last = model.get(key);
      const isDue = !last || Date.now() >= last.until;
      const isRefreshed = isDue && cancels.includes(false);
      const isFailed = isRefreshed && answer === "error";
      const refreshed = isFailed
        ? { text: last?.text, until: Date.now() + RETRY_MS }
        : { text: fresh, until: Date.now() + TTL_MS };
      const kept = isRefreshed ? refreshed : last;
      model.delete(key);
      if (kept) model.set(key, kept);
      if (model.size > MAX_ENTRIES) model.delete(model.keys().next().value ?? "");

      const cancel = new AbortController();
      respond = async () => {
        cancel.abort("cancelled");
        return answer === "error" ? undefined : { instructions: fresh };
      };
      endpoint.requests.length = 0;
      onError.mockClear();
      const texts = cancels.map((cancels) =>
        cache
          .get({
            url: endpoint.url + path,
            scope,
            timeoutMs: 60_000,
            signal: cancels ? cancel.signal : undefined,
          })
          .catch((reason) => reason),
      );

      expect(await Promise.all(texts)).toEqual(
        cancels.map((cancels) => (cancels && isDue ? "cancelled" : kept?.text)),
      );
      expect(endpoint.count("server/discover")).toBe(isDue ? 1 : 0);
      expect(onError).toHaveBeenCalledTimes(isFailed ? 1 : 0);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
