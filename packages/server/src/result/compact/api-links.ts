import { childrenOf, type Fields, type Value, type Values } from "./values.ts";

interface Link {
  readonly origin: string;
  readonly words: readonly string[];
}

/** The words of the values around a link: its object's, and those of each object that holds that. */
type Scope = readonly ReadonlySet<string>[];

const LINK = /^["'](https?:\/\/[^/\s"']+)(\/[^\s"']*)["']$/;
const OF_AN_API = /^https?:\/\/[^/]*\bapi\b|\/(?:api|rest)\//i;
const LINK_KEY = /(?:url|uri|href|link|self)s?["']?$/i;
// These tell the model of more pages, or are what a person would ask for.
const WANTED_KEY = /next|prev|first|last|download|redirect|callback/i;
const WORD = /[\p{L}\p{N}]+/gu;
const TEMPLATE_OR_VERSION = /\{[^{}]*\}|\/(?:v|api\/)\d+(?:\.\d+)?(?=\/)/g;
const MAX_NAME_SIZE = 200;

/**
 * Data without its avatars, and without the links to the service's own API that name nothing new.
 * A link stays if it is the only place for an id, or if it points elsewhere, as a webhook does.
 */
export function withoutApiLinks(root: Value, values: Values): Value {
  // For each path of keys, the words that all its links have. Any other word is data.
  const routeWords = new Map<string, Set<string>>();
  // An API is the service's own if an object links to itself there.
  const ownOrigins = new Set<string>();
  let hasAvatars = false;

  const survey = (value: Value, path: string, outer: Scope): void => {
    if (value.kind !== "object") {
      for (const item of childrenOf(value)) survey(item, path, outer);
      return;
    }
    const scope = [...outer, wordsIn(value)];
    for (const [key, child] of value.fields) {
      const at = `${path}.${key}`;
      const link = apiLink(at, child);
      hasAvatars ||= isAvatar(key, child);
      if (!link) survey(child, at, scope);
      else {
        const common = routeWords.get(at) ?? new Set(link.words.filter((word) => !/\d/.test(word)));
        const words = new Set(link.words.filter((word) => common.has(word)));
        routeWords.set(at, words);
        if (isKnown(link.words.at(-1), scope)) ownOrigins.add(link.origin);
      }
    }
  };

  const prune = (value: Value, path: string, outer: Scope): Value => {
    if (value.kind === "scalar") return value;
    if (value.kind === "list") return values.list(value.items.map((v) => prune(v, path, outer)));
    const scope = [...outer, wordsIn(value)];
    const kept = new Map<string, Value>();
    for (const [key, child] of value.fields) {
      const at = `${path}.${key}`;
      const link = apiLink(at, child);
      const isNeedless =
        link !== undefined &&
        ownOrigins.has(link.origin) &&
        link.words.every((word) => routeWords.get(at)?.has(word) || isKnown(word, scope));
      if (isNeedless || isAvatar(key, child)) continue;
      const pruned = prune(child, at, scope);
      const heldOnlyLinks =
        pruned !== child && pruned.kind === "object" && pruned.fields.size === 0;
      if (!heldOnlyLinks) kept.set(key, pruned);
    }
    return values.object(kept);
  };

  survey(root, "", []);
  return ownOrigins.size > 0 || hasAvatars ? prune(root, "", []) : root;
}

function apiLink(path: string, value: Value): Link | undefined {
  const [, origin, rest] = (value.kind === "scalar" && LINK.exec(value.text)) || [];
  if (!origin || !rest || !OF_AN_API.test(origin + rest)) return undefined;
  if (!LINK_KEY.test(path) || WANTED_KEY.test(path)) return undefined;
  return {
    origin,
    words:
      rest
        .replace(TEMPLATE_OR_VERSION, "")
        .replace(/\.json$/, "")
        .match(WORD) ?? [],
  };
}

function isAvatar(key: string, value: Value): boolean {
  const isLink = (held: Value) => held.kind === "scalar" && LINK.test(held.text);
  return /avatar/i.test(key) && [value, ...childrenOf(value)].some(isLink);
}

function wordsIn({ fields }: Fields): Set<string> {
  const words = new Set<string>();
  for (const value of fields.values()) {
    if (value.kind !== "scalar" || value.size > MAX_NAME_SIZE) continue;
    if (OF_AN_API.test(value.text.slice(1))) continue;
    for (const word of value.text.match(WORD) ?? []) words.add(word);
  }
  return words;
}

function isKnown(word: string | undefined, scope: Scope): boolean {
  return word !== undefined && scope.some((words) => words.has(word));
}
