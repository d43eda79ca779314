import type { Service } from "../../services/service.ts";
import { GENERIC_NAME_WORDS, KINDS_OF_SERVICE, WEAK_WORDS } from "./vocabulary.ts";
import { termOf, wordsOf } from "./words.ts";

type Named = Pick<Service, "name"> & {
  readonly setup: { readonly config: { readonly description: string | undefined } };
};

interface Terms {
  readonly name: readonly string[];
  /** Such as "database". */
  readonly kinds: readonly string[];
  /** Of its name, its description and its kind. */
  readonly all: ReadonlySet<string>;
}

// Among more services, some word of every message is in one's description by chance.
const MAX_DESCRIBED_SERVICES = 20;
// "Our database" may be either of two. Of more, the message's other words must choose.
const MAX_OF_A_KIND = 2;
const SPELLINGS = new Map([
  ["db", "database"],
  ["pg", "postgres"],
  ["postgresql", "postgres"],
]);

const known = new WeakMap<Named, Terms>();

/**
 * The services that a text names: first those whose name it has, and then those that it calls by
 * a word which fits no other, or by their kind.
 *
 * @example servicesNamedIn("the ERP and our database", [crm, erp, postgres]) // [erp, postgres]
 */
export function servicesNamedIn<One extends Named>(text: string, services: readonly One[]): One[] {
  const said = new Set(termsOf(text));
  const byName = services.filter((service) => {
    const { name } = termsFor(service);
    return name.length > 0 && name.every((term) => said.has(term));
  });
  const described = services.length > MAX_DESCRIBED_SERVICES ? [] : services;
  const byWord = [...said].flatMap((term) => {
    const fitting = described.filter((service) => termsFor(service).all.has(term));
    return fitting.length === 1 ? fitting : [];
  });
  const byKind = [...said].flatMap((term) => {
    const fitting = services.filter((service) => termsFor(service).kinds.includes(term));
    const isSettled = fitting.some((one) => byName.includes(one) || byWord.includes(one));
    return isSettled || fitting.length > MAX_OF_A_KIND ? [] : fitting;
  });
  return [...new Set([...byName, ...byWord, ...byKind])];
}

function termsFor(service: Named): Terms {
  let terms = known.get(service);
  if (!terms) {
    const about = `${service.name} ${service.setup.config.description ?? ""}`;
    const words = wordsOf(about);
    const fitting = KINDS_OF_SERVICE.filter((kind) => kind.some((word) => words.includes(word)));
    const kinds = termsOf(fitting.map(([kind]) => kind).join(" "));
    terms = { name: termsOf(service.name), kinds, all: new Set([...termsOf(about), ...kinds]) };
    known.set(service, terms);
  }
  return terms;
}

function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !WEAK_WORDS.has(word) && !GENERIC_NAME_WORDS.has(word))
    .map((word) => termOf(SPELLINGS.get(word) ?? word));
}
