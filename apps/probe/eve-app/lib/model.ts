import { type LanguageModel, simulateStreamingMiddleware, wrapLanguageModel } from "ai";

/** Hands each model call, whole, to the probe, which records it and decides the next step. */
export const probeModel: LanguageModel = wrapLanguageModel({
  middleware: simulateStreamingMiddleware(),
  model: {
    specificationVersion: "v4",
    provider: "toolpool",
    modelId: "probe",
    supportedUrls: {},
    async doGenerate({ prompt, tools = [] }) {
      const response = await fetch(process.env.PROBE_MODEL_URL ?? "", {
        method: "POST",
        body: JSON.stringify({ prompt, tools }),
      });
      const content = (await response.json()) as [{ type: "text"; text: string }];
      const unified = content[0].type === "text" ? "stop" : "tool-calls";
      return {
        content,
        finishReason: { unified, raw: undefined },
        usage: {
          inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        warnings: [],
      };
    },
    doStream: () => Promise.reject(new Error("The middleware streams what doGenerate gives.")),
  },
});
