import { defineAgent } from "eve";
import { mockModel } from "eve/evals";

// Scripted, so that a run pays for no model. It lists the pool's tools, and calls none.
const model = mockModel({
  provider: "toolpool",
  modelId: "scripted",
  respond: ({ toolResults: [found] }) =>
    found
      ? JSON.stringify(found.output)
      : { toolCalls: [{ name: "eve__search", input: { query: "pool__" } }] },
});

export default defineAgent({ model, modelContextWindowTokens: 100_000, defaultTools: false });
