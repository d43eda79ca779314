import { isObject, type JsonObject, parseJson } from "@internal/helpers";

const MAX_PLACES = 8;
const MAX_DEPTH = 32;
const NULLS = "null";
// A failed parse is slow, and most text is plainly not JSON.
const MAY_BE_JSON = /^\s*(?:[-\d[{]|true|false|null)/;

export type InputTest = (input: Readonly<JsonObject>) => boolean | Promise<boolean>;

/**
 * Gives an arbitrary value to try in place of a mended one. If a test answers the same for both, it
 * depends on the value's type alone, and the mend makes no difference to it.
 */
type Control = (given: unknown) => unknown;

/**
 * A pool may mend a read's arguments: `"42"` may run as `42`, and a `null` may be dropped. Policies get
 * no schema, so this tries every choice of mends. With too many to try, it says yes.
 */
export function matchesOnceMended(input: Readonly<JsonObject>, test: InputTest): Promise<boolean> {
  // A deny on `account !== "1001"` matches the mended 1001, but it also matches any other text.
  // Its author means to let exactly "1001" through, so that match does not count.
  const otherText: Control = (given) => (given === null ? undefined : "\0");
  return someMend(input, otherText, async (mended, control, hasText) => {
    return (await holds(test, mended)) && !(hasText && (await holds(test, control)));
  });
}

/** Whether a mend gives a value that the test is there to keep out. With too many, it says yes. */
export function failsOnceMended(input: Readonly<JsonObject>, test: InputTest): Promise<boolean> {
  // An allow on `z.string()` fails for the mended 42, but it fails for NaN too. It only says that
  // the tool takes text, which a pool does not mend, so that failure does not count. An allow on
  // `all !== true` passes NaN and fails only for the mended `true`, so that one does.
  const notText: Control = () => Number.NaN;
  return someMend(input, notText, async (mended, control) => {
    return !(await holds(test, mended)) && holds(test, control);
  });
}

/** A test that throws was not written for that form. */
function holds(test: InputTest, form: JsonObject): Promise<boolean> {
  return Promise.try(test, form).catch(() => false);
}

async function someMend(
  input: Readonly<JsonObject>,
  standIn: Control,
  counts: (mended: JsonObject, control: JsonObject, hasText: boolean) => Promise<boolean>,
): Promise<boolean> {
  const each = placesIn(input, false);
  // Models send a null for every optional argument, and long lists. Those are then mended together.
  const isGrouped = !each;
  const all = each ?? placesIn(input, true);
  if (!all) return true;

  for (let choice = 1; choice < 2 ** all.length; choice += 1) {
    const chosen = new Set(all.filter((_place, index) => choice & (1 << index)));
    const mended = rewrite(input, isGrouped, (place, value, given) =>
      chosen.has(place) ? value : given,
    );
    let hasText = false;
    const control = rewrite(input, isGrouped, (place, _value, given) => {
      if (!chosen.has(place)) return given;
      hasText ||= given !== null;
      return standIn(given);
    });
    if (await counts(mended, control, hasText)) return true;
  }
  return false;
}

/** The places that could be mended, unless they are too many or too deep to try. */
function placesIn(input: Readonly<JsonObject>, isGrouped: boolean): string[] | undefined {
  const places = new Set<string>();
  let isTooDeep = false;
  rewrite(input, isGrouped, (place, mended, _given, depth) => {
    places.add(place);
    isTooDeep ||= depth >= MAX_DEPTH;
    return mended;
  });
  return isTooDeep || places.size > MAX_PLACES ? undefined : [...places];
}

type Choose = (place: string, mended: unknown, given: unknown, depth: number) => unknown;

/** A copy in which `choose` settles each value that could be mended. */
function rewrite(input: Readonly<JsonObject>, isGrouped: boolean, choose: Choose): JsonObject {
  function visit(given: unknown, place: string, depth: number): unknown {
    if (depth === MAX_DEPTH) return choose(place, given, given, depth);
    const parsed =
      typeof given === "string" && MAY_BE_JSON.test(given) ? parseJson(given) : undefined;
    const canMend = parsed !== undefined;
    const value = canMend ? choose(place, parsed, given, depth) : given;
    if (Array.isArray(value))
      return value.map((item, at) => visit(item, `${place}[${isGrouped ? "" : at}]`, depth + 1));
    return isObject(value) ? visitFields(value, place, depth) : value;
  }
  function visitFields(fields: Readonly<JsonObject>, place: string, depth: number): JsonObject {
    const entries = Object.entries(fields).map(([key, given]) => [
      key,
      given === null
        ? choose(isGrouped ? NULLS : `${place}.${key}`, undefined, null, depth)
        : visit(given, `${place}.${key}`, depth + 1),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  return visitFields(input, "", 0);
}
