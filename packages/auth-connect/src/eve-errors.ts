import { mark } from "@internal/helpers";
import { AuthError } from "./errors.ts";

/** eve starts a sign-in on one of its own errors, and reports the other's `reason`. */
export async function inEveTerms<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof AuthError)) throw error;
    // A pool server need not have eve installed: it goes by `code`.
    const eve = await import("eve/connections").catch(() => undefined);
    if (!eve) throw error;
    const { code, message } = error;
    const translated =
      code === "sign_in_required"
        ? new eve.ConnectionAuthorizationRequiredError("connect", { message })
        : new eve.ConnectionAuthorizationFailedError("connect", {
            message,
            reason: code,
            retryable: code === "connect_unavailable",
          });
    throw mark(Object.assign(translated, { code }), "AuthError");
  }
}
