import { defineAgent } from "eve";
import { probeModel } from "./lib/model.ts";

export default defineAgent({
  defaultTools: false,
  model: probeModel,
  // Wide, so that compaction never changes what is counted.
  modelContextWindowTokens: 1_000_000,
});
