import { within } from "@internal/helpers";
import {
  ConnectError,
  ConnectorInstallationRequiredError,
  type ConnectTokenSubject,
  NoValidTokenError,
  UserAuthorizationRequiredError,
} from "@vercel/connect";
import type { Deployment } from "./deployment.ts";
import { AuthError } from "./errors.ts";

// The SDK has no timeout, and one silent request would hold up everyone who shares it.
const TIMEOUT_MS = 10_000;

/** Waits for one of the SDK's requests, and fails with an error that names the fix. */
export async function askConnect<T>(
  request: Promise<T>,
  deployment: Deployment,
  subject: ConnectTokenSubject,
): Promise<T> {
  const answered = request.then(
    (answer) => ({ answer }),
    (error: unknown) => Promise.reject(explain(error, deployment, subject)),
  );
  const inTime = await within(TIMEOUT_MS, answered);
  if (!inTime) throw unavailable("no answer in time");
  return inTime.answer;
}

/** Leaves the SDK's text behind: it can be a whole response body, with the provider's own in it. */
function explain(
  error: unknown,
  { connector, environment }: Deployment,
  subject: ConnectTokenSubject,
): AuthError {
  if (!(error instanceof ConnectError)) return unavailable("no usable answer");
  const hasNoGrant =
    error instanceof UserAuthorizationRequiredError || error instanceof NoValidTokenError;
  if (hasNoGrant && subject.type === "user") {
    return new AuthError("sign_in_required", `This person needs to sign in to "${connector}".`);
  }
  if (error instanceof UserAuthorizationRequiredError) {
    return new AuthError(
      "sign_in_required",
      `The connector "${connector}" needs a person to sign in, and has no token for the app. Use connectUser() from "@toolpool/auth-connect/user".`,
    );
  }
  if (hasNoGrant || error instanceof ConnectorInstallationRequiredError) {
    return new AuthError(
      "connector_not_installed",
      `The connector "${connector}" is not installed at its provider. Run "vercel connect open ${connector}" and install it, or check "installationId".`,
    );
  }

  const { status = 0, code = "", message } = error;
  if (status === 403 && /not.(?:linked|enabled|attached)/i.test(`${code} ${message}`)) {
    return new AuthError(
      "connector_not_attached",
      `The connector "${connector}" is not attached to this project's "${environment}" environment. Run "vercel connect attach ${connector} --environment ${environment}".`,
    );
  }
  if (status === 404) {
    return new AuthError(
      "connector_not_found",
      `This team has no connector "${connector}". Give a UID from "vercel connect list --all-projects", not a display name.`,
    );
  }
  if (status === 401) {
    return new AuthError(
      "oidc_token_refused",
      'Vercel Connect did not accept the OIDC token. On your own machine, run "vercel env pull" again.',
    );
  }
  if (status === 429 || status >= 500) return unavailable(`HTTP ${status}`);
  const reason = /^[a-z_]{1,40}$/.test(code) ? `HTTP ${status}, ${code}` : `HTTP ${status}`;
  return new AuthError(
    "connect_refused",
    `Vercel Connect refused the request to "${connector}" (${reason}). Check the scopes and other options against "vercel connect open ${connector}", and that it is attached to "${environment}".`,
  );
}

function unavailable(reason: string): AuthError {
  return new AuthError(
    "connect_unavailable",
    `Vercel Connect is unavailable (${reason}). Try again later.`,
  );
}
