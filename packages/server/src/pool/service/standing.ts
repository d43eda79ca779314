import type { Service } from "./service.ts";
import type { Session } from "./session.ts";
import type { ToolSet } from "./tool-set.ts";

/** How one service stands for one asker, at one moment. */
export interface Standing {
  readonly service: Service;
  readonly state: "ready" | "unavailable" | "needs_sign_in" | "needs_person";
  /** While it is unavailable, the tools that it last had. */
  readonly toolSet: ToolSet | undefined;
  readonly instructions: string | undefined;
}

/** `session` is from the service's `listerFor`. */
export function standingOf(service: Service, session: Session | undefined): Standing {
  if (!session) {
    return { service, state: "needs_person", toolSet: undefined, instructions: undefined };
  }
  const { catalog, failure, person } = session;
  if (person && failure?.kind === "needs_sign_in") {
    const toolSet = service.signInTools;
    return { service, state: "needs_sign_in", toolSet, instructions: undefined };
  }
  const state = catalog && !failure ? "ready" : "unavailable";
  return { service, state, toolSet: catalog?.toolSet, instructions: catalog?.instructions };
}
