import { hash } from "node:crypto";
import { type ApiDocument, DocumentError, readDocument, readDocumentAt } from "@internal/openapi";
import { ownTurn } from "../../core/event-loop.ts";
import type { Limits } from "../../core/limits.ts";
import { SourceFailure } from "../failure.ts";
import { type Api, describeApi, type NamedApi } from "./describe/describe-api.ts";
import {
  badDocument,
  type DocumentRequest,
  loadDocument,
  loadPart,
  tooLarge,
} from "./load-document.ts";

/** One API's operations, read once for all of its sessions. */
export class ApiKeeper {
  readonly #config: NamedApi;
  readonly #limits: Limits;
  #last: Reading | undefined;
  #current: Promise<Api> | undefined;
  #freshUntil = 0;

  constructor(config: NamedApi, limits: Limits) {
    this.#config = config;
    this.#limits = limits;
  }

  /** While the document cannot be had, this gives the last good copy, with a warning. */
  get(request: DocumentRequest): Promise<Api> {
    if (this.#current && performance.now() < this.#freshUntil) return this.#current;
    this.#freshUntil = Number.POSITIVE_INFINITY;
    this.#current = this.#load(request)
      .catch((error: unknown) => {
        const api = this.#last?.api;
        if (!api) throw error;
        const reason = error instanceof SourceFailure ? error.message : "it did not load";
        return { ...api, warnings: [`An earlier copy is in use: ${reason}.`, ...api.warnings] };
      })
      .finally(() => {
        // Half the interval, so that a session's regular listing always finds the copy due.
        this.#freshUntil = this.#last ? performance.now() + this.#limits.catalogRefreshMs / 2 : 0;
      });
    return this.#current;
  }

  async #load(request: DocumentRequest): Promise<Api> {
    this.#last = await readApi(this.#config, this.#limits, request, this.#last);
    return this.#last.api;
  }
}

interface Reading {
  readonly api: Api;
  /** Of the text of every file that was read. */
  readonly digest: string;
}

/** An API as its document now has it. That is `last` itself if nothing has changed. */
async function readApi(
  config: NamedApi,
  { maxServiceReplyBytes: maxBytes, maxServiceTools }: Limits,
  request: DocumentRequest,
  last: Reading | undefined,
): Promise<Reading> {
  const describe = (document: ApiDocument) => describeApi(document, config, maxServiceTools);
  const { openapi } = config;
  try {
    if (typeof openapi !== "string") {
      return (
        last ?? {
          digest: "",
          api: await ownTurn().then(() => describe(readDocument(openapi))),
        }
      );
    }
    const { text, url } = await loadDocument(new URL(openapi), config, request, maxBytes);
    const digests = [hash("sha256", text)];
    if (last?.digest === digests.join()) return last;

    let bytes = Buffer.byteLength(text);
    const readPart = async (part: URL) => {
      // A file that is missing counts too, so that the next reading looks for it again.
      const at = digests.push("unread") - 1;
      const partText = await loadPart(part, url, config, request, maxBytes);
      bytes += Buffer.byteLength(partText);
      if (bytes > maxBytes) throw tooLarge(maxBytes);
      digests[at] = hash("sha256", partText);
      return partText;
    };
    const document = await ownTurn().then(() => readDocumentAt(url, text, readPart));
    const digest = digests.toSorted().join();
    if (last?.digest === digest) return last;
    return { digest, api: await ownTurn().then(() => describe(document)) };
  } catch (error) {
    if (error instanceof RangeError) throw badDocument("nests too deeply");
    throw error instanceof DocumentError ? badDocument(error.message) : error;
  }
}
