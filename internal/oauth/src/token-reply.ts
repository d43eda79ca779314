import { isObject } from "@internal/helpers";

const REFUSING_STATUSES = [400, 401, 403];

/**
 * Restates a token endpoint's reply in the standard's form, which openid-client insists on.
 * Providers send errors with status 200, beside a `WWW-Authenticate` header or with no name, and
 * `null` for a field that they leave out.
 *
 * @example await standardReply(Response.json({ error: "bad_refresh_token" }), true); // a 400
 */
export async function standardReply(response: Response, keepsIdToken: boolean): Promise<Response> {
  const { status, headers } = response;
  if (status !== 200 && !REFUSING_STATUSES.includes(status)) return response;
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  const fields = isObject(body) ? body : {};

  if (typeof fields.error === "string" && fields.error !== "" && !fields.access_token) {
    return Response.json({ error: fields.error }, { status: 400 });
  }
  if (status !== 200) {
    const error = headers.has("www-authenticate") ? "invalid_client" : "unnamed";
    return Response.json({ error }, { status: 400 });
  }
  if (!isObject(body)) return response;
  const { scope: _unused, id_token, ...rest } = body;
  const kept = Object.entries(keepsIdToken ? { ...rest, id_token } : rest);
  return Response.json(
    Object.fromEntries(kept.filter(([, value]) => value !== null && value !== "")),
  );
}
