import { isObject } from "@internal/helpers";
import {
  type ApiDocument,
  bodyKindOf,
  declaredBody,
  followRefs,
  type Operation,
} from "@internal/openapi";

const MAX_NAMED = 5;

/**
 * The operations whose body eve would spoil, each with the reason. eve writes every body as JSON,
 * whatever media type it announces, and leaves out Swagger's form fields.
 */
export function unsendable(
  document: ApiDocument,
  operations: Iterable<Operation>,
): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const { name, declared } of operations) {
    const mediaType = announcedType(document, declared);
    if (mediaType === undefined || bodyKindOf(mediaType) === "json") continue;
    reasons.set(name, `its body is ${mediaType}, and eve sends only JSON`);
  }
  return reasons;
}

function announcedType(
  document: ApiDocument,
  operation: Operation["declared"],
): string | undefined {
  const body = followRefs(document, operation.requestBody);
  if (isObject(body)) {
    const types = Object.keys(isObject(body.content) ? body.content : {});
    return types.includes("application/json") ? undefined : types[0];
  }
  const hasFields = [operation.parameters]
    .flat()
    .some((one) => isObject(one) && one.in === "formData");
  return hasFields ? declaredBody(document, operation)?.mediaType : undefined;
}

/** What to tell the app's developer, if any operation that they offer is withheld. */
export function withheldWarning(
  offered: readonly Operation[],
  reasons: ReadonlyMap<string, string>,
): string | undefined {
  const names = offered.map(({ name }) => name).filter((name) => reasons.has(name));
  if (names.length === 0) return undefined;
  const shown = names.slice(0, MAX_NAMED).map((name) => `${name} (${reasons.get(name)})`);
  const rest = names.length > MAX_NAMED ? `, and ${names.length - MAX_NAMED} more` : "";
  return `[toolpool] Withheld from the model: ${shown.join(", ")}${rest}. A pool sends any body: list the API under "apis" there.`;
}
