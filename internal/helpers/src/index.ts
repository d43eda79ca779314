export {
  admitStandIns,
  listOf,
  mapSchemas,
  resolveRef,
  unquoteLongNumbers,
} from "./argument-schema.ts";
export { withDefaults } from "./defaults.ts";
export {
  type Elicitation,
  elicitationInError,
  elicitationInResult,
  type Retry,
  type ServiceLink,
  SHOWS_LINKS,
  TAKES_LINKS,
  URL_ELICITATION_REQUIRED,
} from "./elicitation.ts";
export { AdapterError, CodedError, isAdapterError, isMarked, kindOf, mark } from "./errors.ts";
export { dataForEve, MODEL_TEXT, WANTS_COMPACT } from "./eve-values.ts";
export { expandChoices, globMatcher, globProblem, literalPrefix } from "./glob.ts";
export { encodeHeaderValue, HEADER_NAME, headerSays } from "./header-value.ts";
export { isShortLivedHost } from "./host.ts";
export { isObject, type JsonObject, parseJson } from "./json.ts";
export {
  isLongNumber,
  isPastSafeIntegers,
  jsonForCode,
  parseExactJson,
  quoteLongNumbers,
  roundedCopy,
} from "./long-numbers.ts";
export { isRoute, looseMatcher, wordsOf } from "./loose-names.ts";
export { isTakenByModels } from "./media-types.ts";
export {
  CONFIG_KEYS,
  DEFAULT_AGENT,
  DEFAULT_POOL,
  HOST_KEYS,
  isPersonal,
  POOL_KEYS,
} from "./mount-options.ts";
export type { KeptPlan, Plan, Planner, PlanRefusal, PlanStep } from "./plan.ts";
export {
  ASK_POOL,
  EVE_CONNECTION,
  isAnnotatedAsRead,
  PLANNER,
  POOL_ANSWER,
  type PoolAnswer,
  type ResolvedCall,
  type ResolvedTool,
  ROUNDED_INPUT,
  type WithPool,
} from "./pool-answer.ts";
export { callingNoteFor, checkOptionNames, checkOptionsOf, whenTest } from "./pool-options.ts";
export { createPrivateFile } from "./private-file.ts";
export { fetchFollowing, followRedirects, MAX_REDIRECTS } from "./redirects.ts";
export { findValues, replaceValues } from "./replace-values.ts";
export { lenientBody } from "./schemas/lenient-body.ts";
export { orNull, schemaMapper, withoutDefault, withoutNullable } from "./schemas/map-schema.ts";
export { modelSchema, originalArguments, originalNames } from "./schemas/model-schema.ts";
export { KnownSecrets, REDACTED } from "./secrets/known-secrets.ts";
export {
  canBeSecret,
  MASK,
  maskSecrets,
  maskSecretsInCode,
  type Secrecy,
  secrecyOf,
} from "./secrets/masks.ts";
export { namesSecret } from "./secrets/names.ts";
export { JsonRedactor, redactJson } from "./secrets/redact-json.ts";
export { type Setting, secretsInSettings } from "./secrets/settings.ts";
export { looksRandom } from "./secrets/shapes.ts";
export { inTransaction } from "./sqlite.ts";
export { isSwitchedOff } from "./switched-off.ts";
export { cleanToken, isSendableToken } from "./token.ts";
export { isHttpsOrLoopback, isLoopback, isOtherThanPoolServer, withoutQuery } from "./urls.ts";
export { untilAborted, within } from "./wait.ts";
