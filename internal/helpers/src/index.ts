export { AdapterError, CodedError, isAdapterError, isMarked, kindOf, mark } from "./errors.ts";
export { expandChoices, globMatcher, globProblem, literalPrefix } from "./glob.ts";
export { encodeHeaderValue, headerSays } from "./header-value.ts";
export { isObject, type JsonObject } from "./json.ts";
export { fetchFollowing, followRedirects, MAX_REDIRECTS } from "./redirects.ts";
export { inTransaction } from "./sqlite.ts";
export { cleanToken, isSendableToken } from "./token.ts";
export { isHttpsOrLoopback, isLoopback, withoutQuery } from "./urls.ts";
export { untilAborted, within } from "./wait.ts";
