declare global {
  interface JSON {
    rawJSON(text: string): object;
    isRawJSON(value: unknown): value is { readonly rawJSON: string };
  }
}

// A double holds any 15 digits, and exponents of two.
const MAY_LOSE_DIGITS = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

export function mayLoseDigits(json: string): boolean {
  return MAY_LOSE_DIGITS.test(json);
}

/**
 * `JSON.parse`, except that a number which a double would change, such as a 64-bit id, is kept as
 * raw JSON. `JSON.stringify` writes that back digit for digit.
 */
export function parseExact(json: string): unknown {
  if (!mayLoseDigits(json)) return JSON.parse(json);
  return JSON.parse(json, (_key, value: unknown, context?: { source?: string }) => {
    const digits = typeof value === "number" && context?.source;
    return digits && digits !== String(value) && mayLoseDigits(digits)
      ? JSON.rawJSON(digits)
      : value;
  });
}

/** The value with plain numbers, for a validator. */
export function rounded<T>(value: T): T {
  return holdsRawJson(value) ? JSON.parse(JSON.stringify(value)) : value;
}

/** For a program, whose numbers are doubles: an id arrives as a string rather than as another id. */
export function longIntegersAsText(value: unknown): unknown {
  if (!holdsRawJson(value)) return value;
  const replace = (_key: string, child: unknown) =>
    JSON.isRawJSON(child) && /^-?\d+$/.test(child.rawJSON) ? child.rawJSON : child;
  return JSON.parse(JSON.stringify(value, replace));
}

function holdsRawJson(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return JSON.isRawJSON(value) || Object.values(value).some(holdsRawJson);
}
