import { isDeepStrictEqual } from "node:util";
import type { ConnectAuthorizationDetail as Detail } from "@vercel/connect";
import { AuthError } from "./errors.ts";
import type { Narrow, Permissions, ToolCall } from "./options.ts";

const GITHUB = "github_app_installation";
const GITHUB_LISTS = ["repositories", "permissions"];
// A bare name, so that an argument cannot bring an owner, a wildcard or a second repository.
const REPOSITORY_NAME = /^[\w.-]{1,100}$/;
const MAX_VALUES = 100;
const MAX_RESOURCE_LENGTH = 2048;

/** What `narrow` asks for this call, once it is known to lie within `limit`. */
export function narrowed(limit: Permissions, narrow: Narrow, call: ToolCall): Permissions {
  const fields = Object.entries(ask(narrow, call)).map(([name, value]) => {
    if (name === "scopes") return [name, subset(name, value, limit.scopes)];
    if (name === "resources") return [name, subset(name, value, limit.resources, isAtOrBelow)];
    if (name === "authorizationDetails") return [name, details(value, limit.authorizationDetails)];
    throw refusal('"narrow" may return only "scopes", "resources" and "authorizationDetails".');
  });
  return Object.fromEntries(fields);
}

function ask(narrow: Narrow, call: ToolCall): object {
  let wanted: unknown;
  try {
    wanted = narrow(call);
  } catch {
    // What it threw is left behind, since this message goes to a model.
    throw refusal('"narrow" threw on its arguments.');
  }
  if (isPlainObject(wanted)) return wanted;
  if (!(wanted instanceof Promise)) throw refusal('"narrow" gave no permissions for it.');
  wanted.catch(() => {});
  throw refusal('"narrow" must not be async.');
}

function subset(
  name: string,
  wanted: unknown,
  limit: unknown,
  fits: (value: unknown, allowed: unknown) => boolean = isDeepStrictEqual,
): unknown[] {
  // Without a limit Connect gives its defaults, and a named value may go beyond those.
  if (!Array.isArray(limit)) throw refusal(`To narrow "${name}", list them beside "narrow".`);
  const values = listOf(name, wanted);
  if (values.every((value) => limit.some((allowed) => fits(value, allowed)))) return values;
  throw refusal(`It needs "${name}" beyond the configured ones.`);
}

/** Sorted and without repeats, so that equal requests share one token. */
function listOf(name: string, wanted: unknown): unknown[] {
  // Providers read an empty list as "no restriction".
  if (!Array.isArray(wanted) || wanted.length === 0 || wanted.length > MAX_VALUES) {
    throw refusal(`"${name}" must be a list of 1 to ${MAX_VALUES} values.`);
  }
  return [...new Set(wanted)].sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
}

function isAtOrBelow(resource: unknown, allowed: unknown): boolean {
  if (resource === allowed) return true;
  if (typeof resource !== "string" || resource.length > MAX_RESOURCE_LENGTH) return false;
  // A URL that parsing changes, or that hides a separator, may lead elsewhere than it reads.
  const isPlain = URL.parse(resource)?.href === resource && !/[*?#;,]|%2[5f]|%5c/i.test(resource);
  return isPlain && resource.startsWith(String(allowed).replace(/\/?$/, "/"));
}

/** Configured details of other types stay, since each may be a restriction. */
function details(wanted: unknown, limit: readonly Detail[] = []): Detail[] {
  const results = listOf("authorizationDetails", wanted).map((detail) => {
    if (!isPlainObject(detail)) throw refusal('Each of "authorizationDetails" must be an object.');
    const ofType = limit.filter(({ type }) => type === detail.type);
    // An installation's token reaches all its repositories until some are named.
    if (ofType.length === 0 && detail.type === GITHUB)
      return withinOneOf(detail, [{ type: GITHUB }]);
    return withinOneOf(detail, ofType);
  });
  return [...limit.filter(({ type }) => !results.some((each) => each.type === type)), ...results];
}

function withinOneOf(detail: object, limits: readonly Detail[]): Detail {
  let failure: unknown = refusal('Its "authorizationDetails" have a type that is not configured.');
  for (const limit of limits) {
    try {
      const fields = Object.entries(detail).map(([key, value]) => [key, field(limit, key, value)]);
      // A field that is left out keeps its limit.
      return { ...limit, ...Object.fromEntries(fields) };
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

function field(limit: Detail, name: string, wanted: unknown): unknown {
  const allowed: unknown = Object.hasOwn(limit, name) ? Reflect.get(limit, name) : undefined;
  const isGitHubList = limit.type === GITHUB && GITHUB_LISTS.includes(name);
  if (allowed === undefined) {
    if (isGitHubList && name === "repositories") return repositories(wanted);
    throw refusal('Its "authorizationDetails" have a field that the configured ones lack.');
  }
  // GitHub's lists may be written as one string.
  if (isGitHubList) return subset(name, [wanted].flat(), [allowed].flat());
  if (Array.isArray(allowed)) return subset(name, wanted, allowed);
  if (isDeepStrictEqual(wanted, allowed)) return allowed;
  throw refusal(`It needs another "${name}" than the configured one.`);
}

function repositories(wanted: unknown): unknown[] {
  const names = listOf("repositories", [wanted].flat());
  if (names.every((name) => typeof name === "string" && REPOSITORY_NAME.test(name))) return names;
  throw refusal("It must name a repository, without its owner.");
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}

function refusal(reason: string): AuthError {
  return new AuthError("call_not_allowed", `This call gets no token. ${reason}`);
}
