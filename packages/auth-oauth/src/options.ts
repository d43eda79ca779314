import { isHttpsOrLoopback } from "@internal/helpers";
import { OWN_PARAMS } from "@internal/oauth";
import type { ConnectionPrincipal } from "eve/connections";
import { z } from "zod";
import { OAuthError } from "./errors.ts";
import type { SecretSource } from "./secret.ts";
import type { TokenStore } from "./store.ts";

/** The person on the eve session, as the app's channel identified them. */
export type OAuthPrincipal = Extract<ConnectionPrincipal, { type: "user" }>;

export interface SignedInAccount {
  readonly principal: OAuthPrincipal;
  /** The ID token's claims, when the provider sent one. */
  readonly claims: Readonly<Record<string, unknown>> | undefined;
}

interface OAuthEndpoints {
  readonly authorization: string;
  readonly token: string;
  readonly revocation?: string;
}

export interface OAuthUserOptions {
  /** The provider's issuer URL, such as `https://login.example.com`. */
  readonly issuer: string;
  readonly clientId: string;
  /** Leave it out for a public client. */
  readonly clientSecret?: SecretSource;
  /** How the secret is sent. Default `"client_secret_post"`. */
  readonly clientAuthMethod?: "client_secret_post" | "client_secret_basic";
  readonly scopes: readonly string[];
  /** Gives 32 bytes in base64 or hex. To rotate, give the new key, a comma and the old one. */
  readonly encryptionKey: SecretSource;
  /** Default `sqliteTokenStore()`. */
  readonly store?: TokenStore;
  /** Which well-known document names the endpoints, or the endpoints. Default `"oidc"`. */
  readonly metadata?: "oidc" | "oauth2" | OAuthEndpoints;
  /** The API that tokens are for (RFC 8707). */
  readonly resource?: string;
  /**
   * More parameters for the sign-in link. An empty value removes a default. With the scopes
   * `openid` and `offline_access`, the default is `prompt=consent`, except at Microsoft Entra.
   */
  readonly authorizationParams?: Readonly<Record<string, string>>;
  /** The app's public origin, for the redirect URI. Default: the origin of eve's callbacks. */
  readonly appOrigin?: string;
  /** Decides whether the account that signed in may be kept for this user. */
  readonly acceptAccount?: (account: SignedInAccount) => boolean | Promise<boolean>;
  /** The provider's name on the sign-in prompt. */
  readonly displayName?: string;
  /**
   * Time for each request to the provider. Default 10 seconds, and at most 2 minutes. If a process
   * dies during a refresh, another takes over after twice this plus 10 seconds.
   */
  readonly timeoutMs?: number;
}

export type Settings = OAuthUserOptions & { readonly timeoutMs: number };

const RESERVED = [...OWN_PARAMS, "nonce"];

export function isSecureUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && !url.username && !url.password && isHttpsOrLoopback(url);
}

const isFunction = (value: unknown) => typeof value === "function";
const text = z.string("must be set, when the app is built as well as when it runs").trim().min(1);
const secureUrl = text.refine(isSecureUrl, "must be an https URL, or http on loopback");
const secret = z.custom<SecretSource>(
  isFunction,
  'must be a function, such as "() => process.env.NAME"',
);

const schema = z.strictObject({
  issuer: secureUrl,
  clientId: text,
  clientSecret: secret.optional(),
  clientAuthMethod: z.enum(["client_secret_post", "client_secret_basic"]).optional(),
  scopes: z.array(z.string().regex(/^\S+$/, "must be one scope, without spaces")),
  encryptionKey: secret,
  store: z
    .custom<TokenStore>(
      (store) => isFunction(Object(store).get) && isFunction(Object(store).replace),
      'must have "get" and "replace"',
    )
    .optional(),
  metadata: z
    .union(
      [
        z.enum(["oidc", "oauth2"]),
        z.strictObject({
          authorization: secureUrl,
          token: secureUrl,
          revocation: secureUrl.optional(),
        }),
      ],
      'must be "oidc", "oauth2" or { authorization, token }',
    )
    .optional(),
  resource: z.url().optional(),
  authorizationParams: z
    .record(z.string(), z.string())
    .refine(
      (params) => !RESERVED.some((name) => name in params),
      `cannot set ${RESERVED.join(", ")}`,
    )
    .optional(),
  appOrigin: secureUrl
    .refine((url) => URL.parse(url)?.pathname === "/", "must have no path")
    .optional(),
  acceptAccount: z
    .custom<OAuthUserOptions["acceptAccount"]>(isFunction, "must be a function")
    .optional(),
  displayName: text.optional(),
  timeoutMs: z.int().min(1).max(120_000).default(10_000),
} satisfies Record<keyof OAuthUserOptions, z.ZodType>);

/** `eve build` checks no types, so a misspelt `acceptAccount` would otherwise accept anyone. */
export function parseOptions(options: OAuthUserOptions): Settings {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `"${path.join(".")}": ${message}`,
  );
  throw new OAuthError("invalid_option", `oauthUser() has bad options. ${faults.join(". ")}.`);
}
