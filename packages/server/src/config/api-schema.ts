import { pathToFileURL } from "node:url";
import { isObject } from "@internal/helpers";
import { z } from "zod";
import type { ApiConfig } from "../sources/service-config.ts";
import { expanded } from "./environment.ts";
import { ownObject } from "./keys.ts";
import { credentialKeys, credentialsOf, globs, url } from "./service-schema.ts";
import { toolSettingsSchema } from "./tool-settings-schema.ts";

const address = expanded.transform((text, ctx) => {
  const place = text.trim();
  if (place === "" || /^\{|\n/.test(place)) {
    ctx.addIssue("Write the URL or the path of the document, and not its text.");
  } else if (/^https?:/i.test(place)) {
    const parsed = URL.parse(place);
    if (parsed && !parsed.username && !parsed.password) return parsed.href;
    ctx.addIssue('Write an http(s) URL, with any credential in "headers".');
  } else {
    return (/^file:/i.test(place) && URL.parse(place)?.href) || pathToFileURL(place).href;
  }
  return z.NEVER;
});

/** A URL, a path, or the document itself. */
const openapi = z
  .custom<string | URL | object>(
    (value) => typeof value === "string" || isObject(value),
    "Write the URL or the path of the API's OpenAPI document.",
  )
  .transform((value, ctx): ApiConfig["openapi"] => {
    if (isObject(value) && !(value instanceof URL)) return value;
    const { data, error } = address.safeParse(value instanceof URL ? value.href : value);
    for (const { message } of error?.issues ?? []) ctx.addIssue(message);
    return data ?? z.NEVER;
  });

export const apiSchema = ownObject({
  /**
   * The document. An operation with several media types is sent as the first of JSON, a form,
   * multipart, text and bytes, unless the value decides: a list is JSON Patch, an object is merge
   * patch, and fields with a file are multipart. `oneOf` is read as `anyOf`, a `readOnly` field is
   * never required, and any optional field of a body takes `null`.
   *
   * A tool carries up to 64 KiB of schemas, and the whole API 8 MiB. A value whose schema is left
   * out or missing is not checked. An operation whose parameter or body is in a missing file is
   * left out. A `$ref` is not followed out of the document's folder, or to a name that starts with
   * a dot. YAML whose aliases would add over 128 MiB is refused.
   *
   * The pool reads UTF-8, and UTF-16 with a byte order mark. It refuses a comment in JSON, a
   * Markdown fence, or a no-break space outside prose, and names the line. A document that is given
   * as an object has no folder, so no other file is read.
   */
  openapi,
  baseUrl: url.optional(),
  ...credentialKeys,
  description: expanded.optional(),
  reads: globs.default([]),
  writes: globs.default([]),
  toolSettings: toolSettingsSchema.optional(),
  maxConcurrentCalls: z.int().positive().optional(),
  shared: z.boolean().optional(),
  disabled: z.boolean().optional(),
  enabled: z.boolean().optional(),
}).transform(({ openapi, baseUrl, reads, writes, ...entry }, ctx): ApiConfig => {
  const { headers, auth, signIn } = credentialsOf(entry, ctx);
  const isFetched = typeof openapi === "string" && openapi.startsWith("http");
  const named = baseUrl ?? (isFetched ? new URL("/", openapi).href : undefined);
  if (named === undefined && (Object.keys(headers).length > 0 || auth || signIn)) {
    const message =
      "Give the API's address. A credential goes only where the config says, and never where a document does.";
    ctx.addIssue({ code: "custom", path: ["baseUrl"], message });
  }
  return {
    openapi,
    baseUrl,
    url: named,
    type: "openapi",
    headers: Object.fromEntries(new Headers(headers)),
    auth,
    signIn,
    description: entry.description,
    maxConcurrentCalls: entry.maxConcurrentCalls,
    shared: entry.shared,
    toolSettings: entry.toolSettings,
    // These can also name a route, which only the source knows.
    overrides: { reads, writes },
    reads: [],
    writes: [],
  };
});
