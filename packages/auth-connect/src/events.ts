import { connect } from "@vercel/connect/eve";
import { settingsOf } from "./adapter.ts";
import type { ConnectToken } from "./connect-token.ts";
import { AuthError } from "./errors.ts";
import { invalidOption } from "./options.ts";
import type { ConnectUser } from "./user.ts";

/**
 * Adds the events bridge of `@vercel/connect` 2.7.0 or later to an adapter, for a connection with
 * eve's `experimental.events`.
 *
 * @example
 * const auth = withEvents(connectUser("mail/acme"));
 */
export function withEvents<Auth extends ConnectToken | ConnectUser>(auth: Auth): Auth {
  const settings = settingsOf(auth);
  if (!settings) throw invalidOption("withEvents() takes a connectToken() or a connectUser().");
  const { connector, params } = settings;
  if (typeof connector !== "string") {
    throw invalidOption(
      'withEvents() needs one UID as "connector", since the bridge is made before any request tells the environment. Choose it by process.env.VERCEL_TARGET_ENV.',
    );
  }
  const { vercelConnect } =
    auth.principalType === "app"
      ? connect({ connector, tokenParams: params, principalType: "app" })
      : connect({ connector, tokenParams: params });
  if (!Reflect.get(vercelConnect, "experimental_events")) {
    throw new AuthError(
      "events_unsupported",
      'Connection events need @vercel/connect 2.7.0 or later, and the installed one has no events bridge. Run "npm update @vercel/connect", or "pnpm update @vercel/connect".',
    );
  }
  // The SDK's metadata goes to eve whole. Tokens still come from the adapter.
  const properties = Object.getOwnPropertyDescriptors(auth);
  return Object.assign(Object.defineProperties({}, properties) as Auth, { vercelConnect });
}
