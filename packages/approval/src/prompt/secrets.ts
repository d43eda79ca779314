export const MASK = "[masked]";

/**
 * What a field's name says of its value. A `secret` is masked whatever it holds. A `token` is masked
 * if it is text, and what is only `near` a credential if it looks like one.
 */
export type Secrecy = "secret" | "token" | "near" | "none";

const SECRET_NAME =
  /pass(?:word|wd|phrase|code)|secret(?!ar)|credential|cookie|(?:api|access|private|signing|encryption)_?key|card_?number|(?:^|_)(?:pass$|(?:pwd|pin|otp|cvv|cvc|ssn|jwt)(?:_|$))/;
const TOKEN_WORD = /token(?!s|iz)|authorization|(?:^|_)auth(?:_|$)/;
const ENDS_IN_TOKEN =
  /(?:token|(?:access|refresh|api|auth)_tokens|authorization|(?:^|_)(?:auth|bearer))(?:_(?:value|header|code|key))?$/;
// Tokens of another kind: what a trade is in, and where a listing goes on.
const OTHER_TOKEN =
  /^(?:from|to|sell|buy|base|quote|page|next|next_page)_token$|^token_(?:in|out)$/;
// "secret_id" says which secret a call is about, and a person needs that to judge it.
const DESCRIBES =
  /(?:^|_)(?:ids?|names?|type|kind|roles?|scopes?|permissions?|policy|level|mode|action|status|amount|count|limit|length|symbol|address|owner|path|expiry|ttl|at)$/;
const HOLDS_A_VALUE = /^(?:value|key|code|bearer|basic|header)$/;

// A ticker such as USDC, or the address of a contract.
const CURRENCY = /^(?:[A-Z]{2,5}|0x[\da-fA-F]{40})$/;
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w.~+/=-]{16,}$/i;

const SECRET_VALUES = [
  /(?<=\b(?:Bearer|Basic|[Aa]uthorization: [Tt]oken) )(?=[a-z]*[^a-z\s])[\w.~+/=-]{16,}/g,
  /\beyJ[\w-]{8,}\.[\w.-]+/g,
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|AKIA)[\w-]{12,}/g,
  /(?<=:\/\/[^\s/:@]{0,256}:)[^\s/@"'`()<>;|]+(?=@)/g,
  /(?<=PRIVATE KEY-----)[\w+/=\s]+/g,
];

// One word after `name=`, `name: "` or `"name": "`. Nothing that could be a statement is hidden.
const ASSIGNMENT = /\b([\w-]{1,64})(=|["']?\s?[:=]\s?["'])([\w.~+/=@#!%*-]+)(?=["'&;\s]|$)/g;

/** `around` is the secrecy of the object that holds the field. */
export function secrecyOf(name: string, around: Secrecy = "none"): Secrecy {
  const words = name.replace(/(?<=[a-z\d])(?=[A-Z])|[^A-Za-z\d]+/g, "_").toLowerCase();
  if (DESCRIBES.test(words) || OTHER_TOKEN.test(words)) return "none";
  if (SECRET_NAME.test(words) || around === "secret") return "secret";
  if (ENDS_IN_TOKEN.test(words) || (around === "token" && HOLDS_A_VALUE.test(words)))
    return "token";
  return TOKEN_WORD.test(words) || around !== "none" ? "near" : "none";
}

/** Only text and numbers can be. A flag, or an object's shape, may be the very thing to judge. */
export function canBeSecret(value: unknown, secrecy: Secrecy): boolean {
  if (typeof value === "number") return secrecy === "secret";
  if (typeof value !== "string" || value === "" || secrecy === "none") return false;
  if (secrecy === "secret") return true;
  return !CURRENCY.test(value) && (secrecy === "token" || LOOKS_RANDOM.test(value));
}

/** Masks what has the shape of a credential inside a longer text. */
export function maskSecrets(text: string): string {
  return SECRET_VALUES.reduce((masked, shape) => masked.replace(shape, MASK), text).replace(
    ASSIGNMENT,
    // A value with "__" may be a tool's name, which a program must not be able to hide.
    (whole, name: string, joint: string, value: string) =>
      canBeSecret(value, secrecyOf(name)) && !value.includes("__") ? name + joint + MASK : whole,
  );
}
