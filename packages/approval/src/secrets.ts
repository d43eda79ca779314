export const MASK = "[masked]";

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase|code)|secret|token(?!s|iz)|credential|authorization|cookie|(?:api|access|private|signing|encryption)_?key|card_?number|(?:^|_)(?:pwd|pin|otp|cvv|cvc|ssn|auth|jwt)(?:_|$))/;

const SECRET_VALUES = [
  /(?<=\b(?:Bearer|Basic) )(?=[a-z]*[^a-z\s])[\w.~+/=-]{16,}/g,
  /\beyJ[\w-]{8,}\.[\w.-]+/g,
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[a-z]-|AKIA)[\w-]{12,}/g,
  /(?<=:\/\/[^\s/:@]{0,256}:)[^\s/@"'`()<>;|]+(?=@)/g,
  /(?<=PRIVATE KEY-----)[\w+/=\s]+/g,
];

// One word after `name=`, `name: "` or `"name": "`. Nothing that could be a statement is hidden.
const ASSIGNMENT = /\b([\w-]{1,64})(=|["']?\s?[:=]\s?["'])([\w.~+/=@#!%*-]+)(?=["'&\s]|$)/g;

export function isSecretName(name: string): boolean {
  const words = name.replace(/(?<=[a-z\d])(?=[A-Z])|[^A-Za-z\d]+/g, "_");
  // "secret_id" says which secret a call is about, and a person needs that to judge it.
  return SECRET_NAME.test(words.toLowerCase()) && !/_(?:id|name|type)$/i.test(words);
}

/** Masks what has the shape of a credential inside a longer text. */
export function maskSecrets(text: string): string {
  return SECRET_VALUES.reduce((masked, shape) => masked.replace(shape, MASK), text).replace(
    ASSIGNMENT,
    // A value with "__" may be a tool's name, which a program must not be able to hide.
    (whole, name: string, joint: string, value: string) =>
      isSecretName(name) && !value.includes("__") ? name + joint + MASK : whole,
  );
}
