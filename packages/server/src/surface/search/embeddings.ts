import { hash } from "node:crypto";
import { untilAborted } from "@internal/helpers";
import type { Logger } from "../../core/logger.ts";
import { clip, oneLine } from "../../core/text.ts";
import type { Store } from "../../store/store.ts";
import type { SearchDocument } from "./fields.ts";

export interface EmbeddingSettings {
  /** An AI SDK embedding model, or its id at the AI Gateway. */
  readonly embeddingModel: string | { readonly provider: string; readonly modelId: string };
  /** How long a search waits for it. */
  readonly timeoutMs: number;
}

type Documents = readonly SearchDocument[];

// A changed tool costs its batch, and no more.
const BATCH_SIZE = 64;
const MAX_TEXT_BYTES = 1000;
const BATCH_TIMEOUT_MS = 60_000;
const STORED_TTL_MS = 30 * 86_400_000;
const PAUSE_AFTER_FAILURE_MS = 30_000;
// Reciprocal rank fusion's constant. It is low, since only the first few hits are shown.
const FUSION_OFFSET = 10;

/**
 * Ranks tools by meaning, with the user's embedding model. Tools' vectors are kept in the store.
 *
 * The first search starts to embed the catalog, in batches. Vectors outlast a restart and an
 * upgrade, for as long as the model and the tools' texts are the same. When the model fails or is
 * slow, a warning is logged, and it is not asked again for 30 seconds.
 */
export class Embeddings {
  readonly #settings: EmbeddingSettings;
  readonly #store: Store;
  readonly #logger: Logger;
  readonly #loaded = new WeakMap<Documents, Promise<Float32Array[]>>();
  #pausedAt = Number.NEGATIVE_INFINITY;

  constructor(settings: EmbeddingSettings, store: Store, logger: Logger) {
    this.#settings = settings;
    this.#store = store;
    this.#logger = logger;
  }

  /**
   * The positions of all the parts' documents, nearest first. It gives none if the model fails or is slow,
   * or the tools' vectors are still being made.
   */
  async rank(parts: readonly Documents[], query: string): Promise<number[]> {
    if (performance.now() - this.#pausedAt < PAUSE_AFTER_FAILURE_MS) return [];
    const { timeoutMs } = this.#settings;
    const signal = AbortSignal.timeout(timeoutMs);
    const [tools, asked] = await Promise.all([
      // This goes on after the wait, so that a later search has it.
      untilAborted(this.#vectorsOf(parts), signal).catch(() => undefined),
      untilAborted(this.#embed([query], signal), signal).catch((error) => this.#pause(error)),
    ]);
    const [target] = asked ?? [];
    if (!tools || !target) return [];
    const nearness = tools.map((vector) => dot(vector, target));
    return [...nearness.keys()].sort((a, b) => (nearness[b] ?? 0) - (nearness[a] ?? 0));
  }

  /** One request at a time, however many services and searches there are. */
  async #vectorsOf(parts: readonly Documents[]): Promise<Float32Array[]> {
    const vectors: Float32Array[][] = [];
    for (const documents of parts) {
      const loading =
        this.#loaded.get(documents) ??
        this.#load(documents).catch((error: unknown) => {
          this.#loaded.delete(documents);
          this.#pause(error);
          throw error;
        });
      this.#loaded.set(documents, loading);
      vectors.push(await loading);
    }
    return vectors.flat();
  }

  async #load(documents: Documents): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < documents.length; start += BATCH_SIZE) {
      const texts = documents.slice(start, start + BATCH_SIZE).map(textOf);
      vectors.push(...(await this.#loadBatch(texts)));
    }
    return vectors;
  }

  async #loadBatch(texts: string[]): Promise<Float32Array[]> {
    const { embeddingModel: model } = this.#settings;
    const modelId = typeof model === "string" ? model : [model.provider, model.modelId];
    const key = `vectors:v1:${hash("sha256", JSON.stringify([modelId, texts]))}`;
    const stored = await this.#store.get(key).catch(() => undefined);
    if (stored) return stored.split(",").map(decode);
    const signal = AbortSignal.timeout(BATCH_TIMEOUT_MS);
    const vectors = await untilAborted(this.#embed(texts, signal), signal);
    const encoded = vectors.map(({ buffer }) => Buffer.from(buffer).toString("base64"));
    // Without the store, they are only made again after a restart.
    await this.#store.set(key, encoded.join(), STORED_TTL_MS).catch(() => {});
    return vectors;
  }

  async #embed(values: string[], abortSignal: AbortSignal): Promise<Float32Array[]> {
    const { embedMany } = await import("ai");
    const model = this.#settings.embeddingModel as Parameters<typeof embedMany>[0]["model"];
    const { embeddings } = await embedMany({ model, values, abortSignal, maxRetries: 0 });
    if (embeddings.length !== values.length) throw new RangeError("Some vectors are missing.");
    return embeddings.map((vector) => {
      const length = Math.hypot(...vector) || 1;
      return Float32Array.from(vector, (value) => value / length);
    });
  }

  #pause(error: unknown): undefined {
    this.#pausedAt = performance.now();
    // Not its message, in which a provider may quote the key or the query.
    const { name, code } = Object(error) as NodeJS.ErrnoException;
    const fix = code === "ERR_MODULE_NOT_FOUND" ? ' Install the "ai" package.' : "";
    this.#logger.warn(
      { error: name },
      `The embedding model failed, so search uses words alone for ${PAUSE_AFTER_FAILURE_MS / 1000} s.${fix}`,
    );
  }
}

/**
 * One ranking from several: what is high in any of them, and first what is high in all.
 *
 * @example fuse([[1, 2], [2, 3]]) // [2, 1, 3]
 */
export function fuse(rankings: readonly (readonly number[])[]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings) {
    for (const [rank, position] of ranking.entries()) {
      scores.set(position, (scores.get(position) ?? 0) + 1 / (FUSION_OFFSET + rank));
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([position]) => position);
}

function textOf({
  server,
  name,
  title = "",
  description = "",
  examples = [],
}: SearchDocument): string {
  // A long description must not crowd them out.
  const asked = clip(examples.join("; "), MAX_TEXT_BYTES / 2);
  return oneLine(
    clip(`${server} ${name}: ${title} ${asked && `${asked} `}${description}`, MAX_TEXT_BYTES),
  );
}

function decode(base64: string): Float32Array {
  return new Float32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index += 1) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
