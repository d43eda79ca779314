import { expect, test } from "vitest";
import { tally } from "../src/soak/tally.ts";

const [refused, unknown] = [{ code: "service_unavailable" }, { code: "outcome_unknown" }];

test.each<[any[], number, string]>([
  [["ok"], 1, "succeeded"],
  [[refused, "ok"], 1, "succeeded"],
  [[refused], 0, "refused"],
  [[unknown], 1, "unknown"],
  [[unknown], 0, "unknown"],
  [["ok"], 0, "lost"],
  [["silence"], 1, "lost"],
  [["wrong"], 1, "wrong"],
  [["ok", "wrong_person"], 1, "wrongPerson"],
  [["cut_off"], 1, "unknown"],
  [[refused], 1, "wrong"],
  [[unknown, "ok"], 2, "doubled"],
])("a write told %j and written %d times is %s", (told, times, verdict) => {
  expect(tally([{ id: "a", isWrite: true, told }], Array(times).fill("a"))).toMatchObject({
    [verdict]: 1,
  });
});
