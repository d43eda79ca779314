export { DiscoveryError, type DiscoveryErrorCode, normalizeToken } from "@internal/mcp";
export { fetchInstructions } from "./fetch-instructions.ts";
export {
  type CachedInstructionsRequest,
  createInstructionsCache,
  type InstructionsCache,
  type InstructionsCacheOptions,
} from "./instructions-cache.ts";
export type { FetchInstructionsOptions } from "./options.ts";
