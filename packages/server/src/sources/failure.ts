import { isObject, type ServiceLink } from "@internal/helpers";
import type { Resumption } from "../core/call-context.ts";
import type { Effect } from "../core/outcome.ts";

/** The one place that says, for each way a request can fail, whether the service may have acted. */
const EFFECTS = {
  unreachable: "none",
  cannot_start: "none",
  /** An API's OpenAPI document cannot be used. */
  bad_document: "none",
  unauthorized: "none",
  needs_sign_in: "none",
  /** The credential's adapter refuses to cover this call. */
  not_allowed: "none",
  session_expired: "none",
  rate_limited: "none",
  /** The service turned the request down without running the tool. */
  rejected: "none",
  /** The service failed while running the tool, perhaps after it had made the change. */
  error_reply: "unknown",
  needs_input: "unknown",
  dropped: "unknown",
  exited: "unknown",
  timeout: "unknown",
  too_large: "unknown",
  invalid_reply: "unknown",
} as const satisfies Record<string, Effect>;

export type FailureKind = keyof typeof EFFECTS;

interface Details {
  /** In place of the kind's own, where more is known. */
  readonly effect?: Effect;
  /** How long the service asks to be left alone. */
  readonly retryAfterMs?: number | undefined;
  /** The `WWW-Authenticate` header of a refusal. */
  readonly challenge?: string | undefined;
  readonly asks?: Asks | undefined;
}

/** The pages that the person must open. They stay out of the reason, which is shown and logged. */
interface Asks {
  readonly links: readonly ServiceLink[];
  readonly resumption?: Omit<Resumption, "service"> | undefined;
}

/** Why a request to a service failed. The reason may quote the service, so redact it for showing. */
export class SourceFailure extends Error {
  readonly kind: FailureKind;
  readonly effect: Effect;
  readonly retryAfterMs: number | undefined;
  readonly challenge: string | undefined;
  readonly asks: Asks | undefined;

  constructor(kind: FailureKind, reason: string, details: Details = {}) {
    super(reason);
    this.kind = kind;
    this.effect = details.effect ?? EFFECTS[kind];
    this.retryAfterMs = details.retryAfterMs;
    this.challenge = details.challenge;
    this.asks = details.asks;
  }

  /** The same failure, for a call of which more, or less, was sent than the failed request. */
  withEffect(effect: Effect): SourceFailure {
    const { kind, message, retryAfterMs, challenge, asks } = this;
    return new SourceFailure(kind, message, { effect, retryAfterMs, challenge, asks });
  }
}

export type ReplyHeaders = Readonly<Record<string, string | string[] | undefined>>;

const SCOPE = /(?<=\bscope=")[ !#-[\]-~]{1,500}(?=")|(?<=\bscope=)[!#-+\--[\]-~]{1,500}/;
// No wait is this many seconds long, so a larger number counts from 1970.
const FIRST_TIMESTAMP = 1e9;

export function replyTooLarge(maxBytes: number): SourceFailure {
  return new SourceFailure("too_large", `its reply is over ${maxBytes} bytes`);
}

/** What an HTTP status of 300 or more means. */
export function statusFailure(status: number, headers: ReplyHeaders): SourceFailure {
  const reason = `HTTP ${status}`;
  if (isRateLimit(status, headers)) {
    const retryAfterMs = retryAfterIn(headers) ?? resetIn(headers);
    return new SourceFailure("rate_limited", reason, { retryAfterMs });
  }
  if (status === 401 || status === 403) {
    const challenge = headers["www-authenticate"]?.toString();
    const scope = SCOPE.exec(challenge ?? "")?.[0];
    const needs = status === 403 && scope ? `, it needs the scope "${scope}"` : "";
    return new SourceFailure("unauthorized", reason + needs, { challenge });
  }
  // A gateway gives 408 or 499 when it stops waiting for the work. After 302 or 303 it may be done.
  const mayHaveActed = status >= 500 || [303, 408, 499].includes(status);
  if (status === 302) return new SourceFailure("rejected", reason, { effect: "unknown" });
  if (!mayHaveActed) return new SourceFailure("rejected", reason);
  return new SourceFailure("dropped", reason, { retryAfterMs: retryAfterIn(headers) });
}

/** Some services, GitHub among them, say with 403 that a caller is too fast. */
export function isRateLimit(status: number, headers: ReplyHeaders): boolean {
  if (status !== 403 || headers["www-authenticate"]) return status === 429;
  return headers["retry-after"] !== undefined || headers["x-ratelimit-remaining"] === "0";
}

/** What an error of the network means. Its text is left behind, since it may quote a URL. */
export function networkFailure(error: unknown): SourceFailure | undefined {
  if (!isObject(error) || typeof error.code !== "string") return undefined;
  // undici has no code of its own for a proxy's refusal.
  const [, proxyStatus] = /^Proxy [\w ]+\((\d{3})\)/.exec(String(error.message)) ?? [];
  if (proxyStatus) {
    const fix = "check HTTPS_PROXY, HTTP_PROXY and NO_PROXY";
    return new SourceFailure("unreachable", `the proxy answered HTTP ${proxyStatus}; ${fix}`);
  }
  if (/SELF_SIGNED_CERT|^UNABLE_TO_(?:VERIFY|GET_ISSUER)/.test(error.code)) {
    const fix = "if you trust its issuer, name that certificate's file in NODE_EXTRA_CA_CERTS";
    return new SourceFailure("unreachable", `${error.code}; ${fix}`);
  }
  const neverConnected =
    error.syscall === "connect" ||
    error.syscall === "getaddrinfo" ||
    /^ECONNREFUSED$|CONNECT_TIMEOUT|CERT|UND_ERR_PRX_TLS|WRONG_VERSION_NUMBER/.test(error.code);
  return new SourceFailure(neverConnected ? "unreachable" : "dropped", error.code);
}

/** `Retry-After` is a number of seconds, or a date. */
function retryAfterIn(headers: ReplyHeaders): number | undefined {
  // A gateway and the service behind it may each add one.
  const [header] = [headers["retry-after"]].flat();
  if (!header) return undefined;
  const [, seconds] = /^([\d.]+)s?\s*(?:,|$)/.exec(header) ?? [];
  return asWait(seconds ? Number(seconds) * 1000 : Date.parse(header) - clockOf(headers));
}

/** What services send in its place: seconds to wait, or a time in seconds or milliseconds. */
function resetIn(headers: ReplyHeaders): number | undefined {
  const reset = Number(headers["ratelimit-reset"] || headers["x-ratelimit-reset"] || Number.NaN);
  if (reset < FIRST_TIMESTAMP) return asWait(reset * 1000);
  return asWait((reset < FIRST_TIMESTAMP * 1000 ? reset * 1000 : reset) - clockOf(headers));
}

/** A time that a service names is on its own clock. */
function clockOf(headers: ReplyHeaders): number {
  return Date.parse(String(headers.date)) || Date.now();
}

function asWait(ms: number): number | undefined {
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
