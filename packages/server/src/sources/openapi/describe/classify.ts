import { globMatcher } from "@internal/helpers";
import { type Operation, routeOf } from "@internal/openapi";
import type { ApiConfig } from "../../service-config.ts";

// Words that are seldom nouns. "Set", "run" or "archive" would raise mostly false alarms.
const CHANGING_WORDS = new Set(
  `activate add approve cancel clear create deactivate delete destroy disable enable invite kill logout
  purge reboot regenerate reject remove rename reset restart revoke rotate send signout stop submit
  terminate uninstall unlock unsubscribe update wipe`.split(/\s+/),
);
const READING_WORDS = new Set(
  "can check count describe download fetch find get has info is list preview read retrieve search show status view".split(
    " ",
  ),
);

/** The operations with `reads` and `writes` applied, and what the operator should look at. */
export function classify(
  operations: readonly Operation[],
  overrides: ApiConfig["overrides"],
): { operations: Operation[]; warnings: string[] } {
  const warnings: string[] = [];
  const named = (list: "reads" | "writes") =>
    new Set(
      overrides[list].flatMap((entry) => {
        const found = namedBy(entry, operations, list);
        if (found.length === 0)
          warnings.push(`"${list}" has "${entry}", which names no operation.`);
        return found;
      }),
    );
  const [reads, writes] = [named("reads"), named("writes")];
  // Many frameworks answer a HEAD by running the handler of the GET.
  const writingGets = new Set([...writes].flatMap((one) => (one.method === "GET" ? one.path : [])));
  for (const one of operations) {
    if (one.method === "HEAD" && writingGets.has(one.path) && !reads.has(one)) writes.add(one);
  }
  const suspects = operations.filter(
    (one) => one.readOnly && !reads.has(one) && !writes.has(one) && soundsLikeWrite(one),
  );
  if (suspects.length > 0) {
    const names = suspects.map(({ name }) => name).join(", ");
    warnings.push(
      `These are reads by their method, but their names say that they change something. List each in "writes", or in "reads" if it does not: ${names}.`,
    );
  }
  const classed = operations.map((one) => ({
    ...one,
    readOnly: (one.readOnly || reads.has(one)) && !writes.has(one),
  }));
  return { operations: classed, warnings };
}

function namedBy(
  entry: string,
  operations: readonly Operation[],
  list: "reads" | "writes",
): Operation[] {
  if (/^[a-z]+ \//i.test(entry)) {
    const route = entry.replace(/^\S+/, (method) => method.toUpperCase());
    return operations.filter((one) => routeOf(one) === route);
  }
  const matches = globMatcher([entry]);
  const sharingId = operations.filter(({ operationId }) => operationId === entry);
  // An id that two operations share must not make a read of the one that was not meant.
  if (list === "reads" && sharingId.length > 1) return [];
  return operations.filter(({ name, operationId = name }) => matches(name) || matches(operationId));
}

function soundsLikeWrite({ name, operationId }: Operation): boolean {
  const words = name.split(/[_-]+|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());
  // A name that is made up starts with the method, which says nothing.
  const own = operationId === undefined ? words.slice(1) : words;
  const verb = own.find((word) => CHANGING_WORDS.has(word) || READING_WORDS.has(word));
  return verb !== undefined && CHANGING_WORDS.has(verb);
}
