import querystring from "node:querystring";
import type { JsonObject } from "@internal/helpers";
import { bodyKindOf, PLACEHOLDER, type Route, reachesWrite, routeProblem } from "@internal/openapi";
import type { Endpoint, Parameter, Place, TokenPlace } from "./endpoint.ts";
import { refuse, refuseMethodOverride } from "./refuse.ts";
import {
  encodeSteps,
  encodeUnreserved,
  inlineValue,
  pairsOf,
  percentEncode,
  textOf,
} from "./styles.ts";
import { formPairs, writeBody } from "./write-body.ts";

export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array | undefined;
  readonly tokenPlace: TokenPlace | undefined;
  readonly parameters: readonly Parameter[];
  /** Whether the same request, sent to another URL of the API, would run a write. */
  readonly writesAt: (url: URL) => boolean;
}

interface Surroundings {
  /** The operator's, with names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  /** Every operation of the API, none of which a value may spell. */
  readonly routes: readonly Route[];
}

type Given = readonly (Parameter & { readonly value: unknown })[];

/**
 * The request for one call. It throws `invalid_arguments` for a value that cannot be sent as it is.
 *
 * @example (await buildRequest(getNote, { id: "a/b" }, api)).url.pathname // "/v1/notes/a%2Fb"
 */
export async function buildRequest(
  endpoint: Endpoint,
  args: JsonObject,
  { headers: fixed, routes }: Surroundings,
): Promise<ApiRequest> {
  const givenIn = (place: Place): Given =>
    endpoint.parameters
      .filter((one) => one.place === place)
      .map((one) => ({
        ...one,
        value: Object.hasOwn(args, one.argument) ? args[one.argument] : one.fallback,
      }))
      .filter(({ value }) => value !== null && value !== undefined);

  const url = new URL(endpoint.baseUrl);
  // Some documents tell operations apart by a fixed query, or by a fragment that is never sent.
  const [template = "", fixedQuery = ""] = endpoint.path.replace(/#.*/s, "").split(/\?(.*)/s);
  const fill = pathFiller(endpoint, givenIn("path"), routes);
  const basePath = url.pathname.replace(/\/$/, "");
  url.pathname = `${basePath}/${fill(template).replace(/^\//, "")}`;
  url.search = [url.search.slice(1), fill(fixedQuery)].filter(Boolean).join("&");
  const takenNames = [...url.searchParams.keys(), endpoint.tokenPlace?.name];
  const query = pairsIn(givenIn("query"), takenNames);
  url.search = [url.search.slice(1), ...query].filter(Boolean).join("&");

  const headers: Record<string, string> = {
    accept: endpoint.accept,
    ...Object.fromEntries(givenIn("header").map(headerOf)),
    ...fixed,
  };
  const fixedCookies = fixed.cookie?.split(";").map((pair) => pair.trim()) ?? [];
  const takenCookies = [
    ...fixedCookies.map((pair) => pair.split("=")[0]),
    endpoint.tokenPlace?.name,
  ];
  const cookies = [...fixedCookies, ...pairsIn(givenIn("cookie"), takenCookies)];
  if (cookies.length > 0) headers.cookie = cookies.join("; ");

  const written =
    endpoint.bodies && args.body !== undefined
      ? await writeBody(endpoint.bodies, args.body)
      : undefined;
  if (written) headers["content-type"] = written.contentType;
  const { method, tokenPlace, parameters } = endpoint;
  const writesAt = ({ pathname }: URL) =>
    pathname.toLowerCase().startsWith(basePath.toLowerCase()) &&
    reachesWrite(method, querystring.unescape(pathname.slice(basePath.length)), routes);
  return { method, url, headers, body: written?.bytes, tokenPlace, parameters, writesAt };
}

function pathFiller(
  endpoint: Endpoint,
  given: Given,
  routes: readonly Route[],
): (template: string) => string {
  const written = new Map<string, string>();
  for (const { argument, name, value, style } of given) {
    const text = inlineValue(name, value, style, style.allowReserved ? encodeSteps : percentEncode);
    if (text === "" || textOf(value) === "") refuse(`arguments.${argument} must not be empty.`);
    written.set(name, text);
  }
  const plain = [...written].map(([name, text]) => [name, decodeURIComponent(text)]);
  const sendsSlashes = [...written.values()].some((text) => text.includes("/"));
  const problem = routeProblem(endpoint, Object.fromEntries(plain), routes, sendsSlashes);
  if (problem) refuse(`The call would leave its route: ${problem}`);
  return (template) =>
    template.replace(
      PLACEHOLDER,
      (whole, name: string) => written.get(name) ?? refuse(`The path needs a value for ${whole}.`),
    );
}

/** An object's own keys can become names, so they are held apart from those that the pool sets. */
function pairsIn(given: Given, taken: readonly (string | undefined)[]): string[] {
  return given.flatMap(({ argument, name, value, style, whole }) => {
    if (whole && bodyKindOf(whole.mediaType) !== "form") {
      return inlineValue(name, value, style, percentEncode);
    }
    const encode = style.allowReserved ? encodeUnreserved : percentEncode;
    const pairs = whole ? formPairs(whole, value, argument) : pairsOf(name, value, style, encode);
    return pairs.map(([key, text]) => {
      refuseMethodOverride(key);
      if (taken.includes(key)) refuse(`arguments.${argument} cannot set "${key}": the pool does.`);
      return `${percentEncode(key)}=${text}`;
    });
  });
}

function headerOf({ argument, name, value, style }: Given[number]): [string, string] {
  const text = inlineValue(name, value, style, String);
  if (/[^\t -~]/.test(text)) {
    refuse(`arguments.${argument} is sent as a header, so it must be one line of ASCII.`);
  }
  return [name.toLowerCase(), text];
}

/**
 * The request with a token from `auth` or `signIn`, where the operation's security scheme wants it.
 *
 * @example withToken(request, "Bearer abc").headers["x-api-key"] // "abc"
 */
export function withToken(request: ApiRequest, authorization: string | undefined): ApiRequest {
  if (authorization === undefined) return request;
  const { headers, tokenPlace } = request;
  if (!tokenPlace) return { ...request, headers: { ...headers, authorization } };
  const { place, name, prefix } = tokenPlace;
  const token = authorization.replace(/^Bearer /, prefix);
  switch (place) {
    case "header":
      return { ...request, headers: { ...headers, [name.toLowerCase()]: token } };
    case "cookie": {
      const cookie = [headers.cookie, `${name}=${token}`].filter(Boolean).join("; ");
      return { ...request, headers: { ...headers, cookie } };
    }
    case "query": {
      const url = new URL(request.url);
      url.search += `${url.search && "&"}${new URLSearchParams({ [name]: token }).toString()}`;
      return { ...request, url };
    }
  }
}
