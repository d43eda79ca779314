/** The AI Gateway model to use, or `undefined` without a key. `eve build` fixes the choice. */
export function liveModel(): string | undefined {
  if (!process.env.AI_GATEWAY_API_KEY) return undefined;
  return process.env.SAMPLE_MODEL || "openai/gpt-6-luna-fast";
}
