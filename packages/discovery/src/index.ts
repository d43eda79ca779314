export { DiscoveryError, type DiscoveryErrorCode } from "./errors.ts";
export { fetchInstructions } from "./fetch-instructions.ts";
export {
  type CachedInstructionsRequest,
  createInstructionsCache,
  type InstructionsCache,
  type InstructionsCacheOptions,
} from "./instructions-cache.ts";
export type { FetchInstructionsOptions } from "./options.ts";
export { normalizeToken } from "./token.ts";
