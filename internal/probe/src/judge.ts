import type { Inventory } from "./inventory.ts";

export interface Judgement {
  readonly result: "passed" | "failed" | "not_checked";
  readonly detail: string;
}

type Service = Inventory["services"][number];

export function needsPerson({ state }: Service): boolean {
  return state === "needs_person" || state === "needs_sign_in";
}

/**
 * Whether a service answers. One that only a person or a call can reach is never said to.
 *
 * @example judgeService({ name: "crm", state: "unavailable", withheld: 0 }).result // "failed"
 */
export function judgeService(service: Service): Judgement {
  const { state, withheld, isUntried } = service;
  if (needsPerson(service))
    return { result: "not_checked", detail: "It needs a person's sign-in." };
  if (state === "needs_login") {
    return { result: "failed", detail: "Its shared account is not signed in. See toolpool login." };
  }
  if (state === "starting") return { result: "failed", detail: "It is still starting." };
  if (state !== "ready") return { result: "failed", detail: "It is down." };
  const locked = withheld > 0 ? ` The lock withholds ${withheld} of its tools.` : "";
  if (isUntried) {
    const detail = `Its document was read, but only a call would show that the API answers.${locked}`;
    return { result: "not_checked", detail };
  }
  return { result: "passed", detail: `It answers.${locked}` };
}

/**
 * Whether an endpoint offers anything at all, which needs no baseline.
 *
 * @example judgeOffer(await readInventory(client, listing)).result // "passed"
 */
export function judgeOffer({ tools, services }: Inventory): Judgement {
  if (tools.length > 0) {
    return {
      result: "passed",
      detail: `It offers ${tools.length} tool${tools.length > 1 ? "s" : ""}.`,
    };
  }
  return services.length > 0 && services.every(needsPerson)
    ? { result: "not_checked", detail: "All its services need a sign-in." }
    : { result: "failed", detail: "It offers no tool." };
}
