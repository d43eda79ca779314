import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { isObject } from "../core/json.ts";

/** In the first four the service did not act on the request. In the rest it may have. */
export type FailureKind =
  | "unreachable"
  | "unauthorized"
  | "session_expired"
  | "rejected"
  | "error_reply"
  | "dropped"
  | "timeout"
  | "too_large"
  | "invalid_reply";

/** Why a request to a service failed. Only an `error_reply` holds the service's own words. */
export class ServiceFailure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, reason: string) {
    super(reason);
    this.kind = kind;
  }
}

export function replyTooLarge(maxBytes: number): ServiceFailure {
  return new ServiceFailure("too_large", `its reply is over ${maxBytes} bytes`);
}

/** Sorts whatever was thrown, leaving its text behind: it may quote URLs and response bodies. */
export function classify(error: unknown, hasSession = false): ServiceFailure {
  if (error instanceof ServiceFailure) return error;
  if (error instanceof ProtocolError) {
    return new ServiceFailure("error_reply", `error ${error.code}: ${error.message}`);
  }
  if (error instanceof SdkHttpError) return classifyStatus(error, hasSession);
  if (error instanceof SdkError) return classifySdkError(error);
  if (!isObject(error) || typeof error.code !== "string") {
    return new ServiceFailure("invalid_reply", "its reply is not valid MCP");
  }
  const neverConnected =
    error.syscall === "connect" ||
    error.syscall === "getaddrinfo" ||
    /^ECONNREFUSED$|CONNECT_TIMEOUT|CERT|^UNABLE_TO_VERIFY|WRONG_VERSION_NUMBER/.test(error.code);
  return new ServiceFailure(neverConnected ? "unreachable" : "dropped", error.code);
}

function classifyStatus({ status, data }: SdkHttpError, hasSession: boolean): ServiceFailure {
  const reason = `HTTP ${status}`;
  if (status === 401 || status === 403) return new ServiceFailure("unauthorized", reason);
  // The spec says 404, but servers that follow the SDK's examples say 400.
  const saysSession = typeof data.text === "string" && /session|not initialized/i.test(data.text);
  if (hasSession && (status === 404 || (status === 400 && saysSession))) {
    return new ServiceFailure("session_expired", reason);
  }
  return new ServiceFailure(status < 500 ? "rejected" : "dropped", reason);
}

function classifySdkError({ code }: SdkError): ServiceFailure {
  if (code === SdkErrorCode.RequestTimeout)
    return new ServiceFailure("timeout", "no answer in time");
  if (code === SdkErrorCode.ConnectionClosed) {
    return new ServiceFailure("dropped", "the connection closed");
  }
  return new ServiceFailure("invalid_reply", `its reply is not usable: ${code}`);
}
