import { vercelOidc } from "eve/channels/auth";
import { usesVercel } from "./mode.ts";

const identify = vercelOidc();

/** Connect checks the provider's signature, and forwards the event with this project's token. */
export async function isFromConnect(request: Request): Promise<boolean> {
  // `vercelOidc()` alone also admits people and the project's other environments.
  return usesVercel && (await identify(request))?.principalType === "runtime";
}
