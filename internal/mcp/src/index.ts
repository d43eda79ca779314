export { callHeaders } from "./call-headers.ts";
export { DiscoveryError, type DiscoveryErrorCode } from "./errors.ts";
export { type Answer, type Endpoint, type Exchange, exchange, resultOf } from "./exchange.ts";
export { explainAnswer, refusesCredential } from "./explain-answer.ts";
export { discover, handshake } from "./handshake.ts";
export { legacyRequest, type Message, MODERN_VERSION, modernRequest } from "./messages.ts";
export { readJson, readReply } from "./read-reply.ts";
export { normalizeToken, withoutToken } from "./token.ts";
export {
  type CalledTool,
  defaultModelOutput,
  type ModelOutput,
  modelTextOf,
  outputOf,
} from "./tool-output.ts";
export { poolErrorIn, textOf } from "./tool-result.ts";
