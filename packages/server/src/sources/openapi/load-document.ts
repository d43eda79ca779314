import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { followRedirects, isLoopback } from "@internal/helpers";
import { DocumentError, DocumentTooLarge, isBeside } from "@internal/openapi";
import type { Credential } from "../credentials/credential.ts";
import { networkFailure, SourceFailure, statusFailure } from "../failure.ts";
import { proxyFor } from "../network/proxy.ts";
import { decodedBody, discard, readBytes, redirectOf, send } from "../network/request.ts";
import type { ApiConfig } from "../service-config.ts";

export interface DocumentRequest {
  /** The pool's own. A person's is never used for the document, which everyone shares. */
  readonly credential: Credential | undefined;
  readonly signal: AbortSignal;
  /** Throws for a redirect that must not be followed. */
  readonly checkRedirect?: (next: URL) => void;
}

/** The text at an `http:`, `https:` or `file:` URL, and the URL at which it was found. */
export async function loadDocument(
  url: URL,
  config: ApiConfig,
  request: DocumentRequest,
  maxBytes: number,
): Promise<{ text: string; url: URL }> {
  let bytes: Buffer;
  let last = url;
  try {
    const body =
      url.protocol === "file:"
        ? createReadStream(url)
        : await download(url, config, request, (next) => (last = next));
    bytes = await readBytes(body, maxBytes);
  } catch (error) {
    throw failureOf(error, url, maxBytes);
  }
  const text = legacyHookDecode(bytes);
  // A code page cannot be told from its bytes, and a wrong guess would change a name or a value.
  if (text.includes("\0") || (text.includes("\uFFFD") && !isUtf8(bytes))) {
    throw badDocument("is not UTF-8 text. Save it as UTF-8");
  }
  return { text, url: last };
}

/** @example badDocument("is empty").message // "its OpenAPI document is empty" */
export function badDocument(problem: string): SourceFailure {
  return new SourceFailure("bad_document", `its OpenAPI document ${problem}`);
}

export function tooLarge(maxBytes: number): DocumentTooLarge {
  return new DocumentTooLarge(`is over ${maxBytes} bytes. Raise limits.maxServiceReplyBytes`);
}

async function download(
  start: URL,
  config: ApiConfig,
  { credential, signal, checkRedirect }: DocumentRequest,
  onSend: (url: URL) => void,
): Promise<Readable> {
  const apiOrigin = config.url && new URL(config.url).origin;
  const get = (url: URL, own?: object) => {
    const headers = { ...own, accept: "application/json, application/yaml, */*;q=0.8" };
    return send(url, { method: "GET", headers, signal }, proxyFor(url));
  };
  const { reply, isEndless } = await followRedirects(start, {
    send(url) {
      onSend(url);
      if (url.origin !== apiOrigin) return get(url);
      const withToken = (header?: object) => get(url, { ...config.headers, ...header });
      return credential?.authorize({ access: "read" }, { send: withToken, discard }) ?? withToken();
    },
    nextUrl(reply, from) {
      const next = redirectOf(reply, from);
      if (next) checkRedirect?.(next);
      if (!next || mayLeadTo(from, next)) return next;
      throw badDocument(
        `redirects to ${next.origin}. If you trust that address, make it "openapi"`,
      );
    },
    discard,
  });
  if (isEndless) throw badDocument("redirects without end");
  if (reply.statusCode < 300) return decodedBody(reply);
  discard(reply);
  const { kind, message } = statusFailure(reply.statusCode, reply.headers);
  throw new SourceFailure(
    kind === "rejected" ? "bad_document" : kind,
    `its OpenAPI document gave ${message}`,
  );
}

const ALSO_THIS_MACHINE = /^(?:0\.0\.0\.0|\[::(?:ffff:(?:7f..:\w+|0:0))?\]|(?:.+\.)?localhost\.?)$/;

/**
 * Whether what was read at one address may send the pool to another. A remote one cannot lead to
 * this machine, or to another origin without TLS, which is how most private services are reached.
 */
export function mayLeadTo(from: URL, to: URL): boolean {
  if (to.protocol !== "https:" && to.protocol !== "http:") return false;
  if (from.protocol === "file:" || to.origin === from.origin) return true;
  const isThisMachine = isLoopback(to.hostname) || ALSO_THIS_MACHINE.test(to.hostname);
  return isThisMachine ? isLoopback(from.hostname) : to.protocol === "https:";
}

function failureOf(error: unknown, url: URL, maxBytes: number): unknown {
  if (error instanceof SourceFailure) {
    return error.kind === "too_large" ? tooLarge(maxBytes) : error;
  }
  const failure = networkFailure(error);
  if (!failure) return error;
  return url.protocol === "file:"
    ? badDocument(`cannot be read at ${fileURLToPath(url)}: ${failure.message}`)
    : new SourceFailure(failure.kind, `its OpenAPI document cannot be fetched: ${failure.message}`);
}

const LASTING: readonly string[] = ["bad_document", "unauthorized", "forbidden"];
const OUTSIDE = "leads outside the document's folder";

/** The text of a file that the document at `root` refers to. No link or redirect leads elsewhere. */
export async function loadPart(
  url: URL,
  root: URL,
  config: ApiConfig,
  request: DocumentRequest,
  maxBytes: number,
): Promise<string> {
  request.signal.throwIfAborted();
  if (url.protocol === "file:") await requireWithin(url, root);
  const checkRedirect = (next: URL) => {
    if (!isBeside(next, root)) throw new DocumentError(OUTSIDE);
  };
  try {
    return (await loadDocument(url, config, { ...request, checkRedirect }, maxBytes)).text;
  } catch (error) {
    // An outage fails the whole reading, so that the last good copy stays in use.
    const willLast = error instanceof SourceFailure && LASTING.includes(error.kind);
    throw willLast ? new DocumentError(error.message.replace("its OpenAPI document ", "")) : error;
  }
}

async function requireWithin(url: URL, root: URL): Promise<void> {
  const [file, folder] = await Promise.all([realpath(url), realpath(new URL(".", root))]).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new DocumentError(`cannot be read: ${code}`);
    },
  );
  if (!file.startsWith(join(folder, sep))) throw new DocumentError(OUTSIDE);
  if (!(await stat(file)).isFile()) throw new DocumentError("is not a file");
}
