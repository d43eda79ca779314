import { unescape as decode } from "node:querystring";
import { childrenOf, type Fields, type Value, type Values } from "./values.ts";

interface Link {
  /** Its origin, and any `/api/v2` after that. */
  readonly base: string;
  readonly segments: readonly string[];
  readonly queryValues: readonly string[];
  readonly isTemplate: boolean;
}

/** What an object tells of itself, beside what the objects that hold it do. */
interface Scope {
  readonly outer: Scope | undefined;
  /** Its ids and names, and the segments of its links for people. */
  readonly names: ReadonlySet<string>;
  /** How its link to itself starts: the base, a collection and a name. */
  readonly address: string | undefined;
}

const LINK = /^["'](https?:\/\/[^/\s"']+)?(\/[^\s"'?#]*)(?:\?([^\s"'#]*))?(#[^\s"']*)?["']$/;
const API_HOST = /[/.-]api[.-]/;
const API_PATH = /^(?:\/[a-z]+)?\/(?:api|rest)(?:\/v?\d[\d.]{0,3})?(?=\/)/;
const VERSION_PATH = /^(?:\/[a-z]+){0,2}\/v\d[\d.]{0,3}(?=\/)/;
const TEMPLATE = /\{[^{}]*\}/g;
const ROUTE_WORD = /^[a-z][a-zA-Z_-]*$/;
const NAME_KEY = /(?:id|number|name|login|key|sha|slug|path|ref|type)["']?$/i;
const LINK_KEY = /(?:url|uri|href|link|self)s?["']?$/i;
const SELF_KEYS = ["self", "url", "uri", "href"];
// These tell the model of more pages, or are what a person would ask for.
const WANTED_KEY = /next|prev|first|last|download|redirect|callback/i;
const MAX_LINK_SIZE = 500;
// Each value under a longer path would take time for all of it.
const MAX_PATH_LENGTH = 300;

/**
 * Data without its avatars, and without the API links that only repeat what stands beside them,
 * as `/tickets/7/comments` does in ticket 7. A field goes from all of a list's objects or from none.
 */
export function withoutApiLinks(root: Value, values: Values): Value {
  // For each path of keys, the route that all its links have, or `null` if any of them must stay.
  const routes = new Map<string, string | null>();

  function survey(value: Value, path: string, outer: Scope | undefined): void {
    if (path.length > MAX_PATH_LENGTH) return;
    if (value.kind === "object") {
      const scope = scopeOf(value, outer);
      for (const [key, child] of value.fields) survey(child, `${path}.${key}`, scope);
    } else if (value.kind === "list") {
      for (const item of value.items) survey(item, `${path}[]`, outer);
    } else if (routes.get(path) !== null) {
      const route = needlessRoute(path, value, outer) ?? null;
      routes.set(path, (routes.get(path) ?? route) === route ? route : null);
    }
  }

  function prune(value: Value, path: string): Value {
    if (value.kind === "scalar" || path.length > MAX_PATH_LENGTH) return value;
    if (value.kind === "list") return values.list(value.items.map((v) => prune(v, `${path}[]`)));
    const kept = new Map<string, Value>();
    for (const [key, child] of value.fields) {
      if (child.kind === "scalar" && routes.get(`${path}.${key}`)) continue;
      const pruned = prune(child, `${path}.${key}`);
      const heldOnlyLinks = pruned !== child && pruned.kind === "object" && !pruned.fields.size;
      if (!heldOnlyLinks) kept.set(key, pruned);
    }
    return values.object(kept);
  }

  survey(root, "", undefined);
  return routes.values().some(Boolean) ? prune(root, "") : root;
}

/** A link's route, such as `tickets/_/comments`, if the link can be left out. */
function needlessRoute(path: string, value: Value, scope: Scope | undefined): string | undefined {
  if (value.kind !== "scalar" || !/^["'](?:http|\/)/.test(value.text)) return undefined;
  if (/avatar[^.]*(?:\.[^.]*)?$/i.test(path) && LINK.test(value.text)) return "avatar";
  const link = LINK_KEY.test(path) && !WANTED_KEY.test(path) ? apiLink(value) : undefined;
  const isName = (text: string) => inScope(scope, ({ names }) => names.has(text));
  if (!link?.queryValues.every(isName)) return undefined;
  if (!inScope(scope, ({ address }) => address === addressOf(link))) return undefined;
  const steps = link.segments.map((segment) => (isName(segment) ? "_" : segment));
  const route = steps.join("/").replace(/_(?:\/_)+/g, "_");
  // More words in a row than a route needs would be data, as in `/orders/7/status/cancelled`.
  const tooManyWords = link.isTemplate
    ? /(?:\/[a-z][^/]*){3}/
    : /(?:\/[a-z][^/]*){3}|(?:\/[a-z][^/]*){2}$/;
  const isRoute = steps.every((step) => step === "_" || ROUTE_WORD.test(step));
  return isRoute && !tooManyWords.test(route) ? route : undefined;
}

function scopeOf(object: Fields, outer: Scope | undefined): Scope {
  const names = new Set<string>();
  for (const [key, value] of object.fields) {
    if (value.kind !== "scalar" || value.size > MAX_LINK_SIZE) continue;
    const isPeoplesLink =
      /^["']https?:/.test(value.text) && !/avatar/i.test(key) && !apiLink(value);
    if (!isPeoplesLink && !NAME_KEY.test(key)) continue;
    if (!isPeoplesLink && apiLink(value)) continue;
    for (const name of value.text.split(/["'/#]/)) if (name) names.add(decode(name));
  }
  const address = selfLinksOf(object)
    .filter((link) => names.has(nameIn(link)))
    .map(addressOf)[0];
  return { outer, names, address };
}

/** `url`, `self` and their like, also where HAL, JSON:API and Salesforce put them. */
function selfLinksOf({ fields }: Fields): Link[] {
  const holders = ["_links", "links", "attributes"].map((key) => fields.get(key));
  return [fields, ...holders.flatMap((held) => (held?.kind === "object" ? held.fields : []))]
    .flatMap((held) => SELF_KEYS.flatMap((key) => held.get(key) ?? []))
    .flatMap((value) => [value, ...childrenOf(value)].flatMap((link) => apiLink(link) ?? []));
}

function apiLink(value: Value): Link | undefined {
  if (value.kind !== "scalar" || value.size > MAX_LINK_SIZE) return undefined;
  const text = value.text.replace(TEMPLATE, "");
  const [, origin = "", path, query, fragment] = LINK.exec(text) ?? [];
  if (path === undefined || fragment) return undefined;
  const isApiHost = API_HOST.test(origin);
  // Many sites for people have a version in their paths too.
  const prefix =
    API_PATH.exec(path)?.[0] ?? ((isApiHost || !origin) && VERSION_PATH.exec(path)?.[0]);
  if (!prefix && !isApiHost) return undefined;
  const rest = path.slice((prefix || "").length).replace(/\.json$/, "");
  return {
    base: origin + (prefix || ""),
    segments: rest
      .split("/")
      .filter(Boolean)
      .map((segment) => decode(segment)),
    queryValues: [...new URLSearchParams(query).values()],
    isTemplate: text !== value.text,
  };
}

/** What a link names first: the 7 of `/tickets/7/comments`, or of `/ticket?id=7`. */
function nameIn({ segments, queryValues }: Link): string {
  return segments[1] ?? queryValues[0] ?? "";
}

function addressOf(link: Link): string {
  return `${link.base}/${link.segments[0]}/${nameIn(link)}`;
}

function inScope(scope: Scope | undefined, test: (scope: Scope) => boolean): boolean {
  return scope !== undefined && (test(scope) || inScope(scope.outer, test));
}
