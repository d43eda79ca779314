import type { Service } from "../../services/service.ts";
import { GENERIC_NAME_WORDS, KINDS_OF_SERVICE, WEAK_WORDS } from "./vocabulary.ts";
import { termOf, wordsOf } from "./words.ts";

type Named = Pick<Service, "name"> & {
  readonly setup: { readonly config: { readonly description: string | undefined } };
};

interface Terms {
  readonly name: readonly string[];
  /** Of its name, its description and its kind. */
  readonly all: ReadonlySet<string>;
}

// Among more services, some word of every message is in one's description by chance.
const MAX_DESCRIBED_SERVICES = 20;

const known = new WeakMap<Named, Terms>();

/**
 * The services that a text names: first those whose name it has, and then those that it calls by
 * a word which fits no other.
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
  return [...new Set([...byName, ...byWord])];
}

function termsFor(service: Named): Terms {
  let terms = known.get(service);
  if (!terms) {
    const about = `${service.name} ${service.setup.config.description ?? ""}`;
    const words = wordsOf(about);
    const kinds = KINDS_OF_SERVICE.filter((kind) => kind.some((word) => words.includes(word)));
    const all = termsOf(`${about} ${kinds.map(([kind]) => kind).join(" ")}`);
    terms = { name: termsOf(service.name), all: new Set(all) };
    known.set(service, terms);
  }
  return terms;
}

function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !WEAK_WORDS.has(word) && !GENERIC_NAME_WORDS.has(word))
    .map((word) => termOf(word === "db" ? "database" : word));
}
