import type { JsonObject } from "@internal/helpers";
import { baseUrlOf } from "@internal/openapi";
import type { ApiConfig } from "../../service-config.ts";
import { mayLeadTo } from "../load-document.ts";

const LOCAL = "file:///";

/**
 * Where calls go: `baseUrl`, or else the first of these `servers`. A credential goes only to an
 * origin that the config names. A problem is worded to follow the name of the document or operation.
 */
export function serverOf(
  described: JsonObject,
  config: ApiConfig,
): { url: string } | { problem: string } {
  const { baseUrl, openapi, url: named, headers, auth, signIn } = config;
  if (baseUrl !== undefined) return { url: baseUrl };
  const from = new URL(typeof openapi === "string" ? openapi : LOCAL);
  const url = firstServer(described, from);
  if (!url) return { problem: 'does not say where the API is. Give "baseUrl"' };
  const hasCredential = Object.keys(headers).length > 0 || auth || signIn;
  const isNamed = named !== undefined && new URL(named).origin === url.origin;
  if (isNamed || (!hasCredential && mayLeadTo(from, url))) return { url: url.href };
  return {
    problem: `names the server ${url.origin}, which the config does not. If you trust it, give "baseUrl": "${url.origin}${url.pathname}"`,
  };
}

function firstServer(described: JsonObject, from: URL): URL | undefined {
  try {
    // A Swagger file that names a host and no scheme has none to inherit.
    const lacksScheme = from.protocol === "file:" && typeof described.host === "string";
    const url = new URL(baseUrlOf(described, lacksScheme ? "https://unused.invalid" : from.href));
    const isUsable = /^https?:$/.test(url.protocol) && !url.username && !/[{}]/.test(url.host);
    return isUsable ? new URL(url.origin + url.pathname.replace(/^\/+/, "/")) : undefined;
  } catch {
    return undefined;
  }
}
