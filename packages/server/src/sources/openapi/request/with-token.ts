import type { ApiRequest } from "./build-request.ts";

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
