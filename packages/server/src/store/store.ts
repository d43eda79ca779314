import type { Requester } from "../core/call-context.ts";
import { isLarge, ownTurn } from "../core/event-loop.ts";

/**
 * The state that a pool server keeps, and all that replicas share. Results, values and counters
 * each have keys of their own. A store that cannot answer rejects promptly.
 */
export interface Store {
  /**
   * Keeps a result until it expires, or until newer ones need its room. The room should be taken
   * from the owner who holds the most, oldest first.
   */
  putResult(key: string, bytes: Uint8Array, ttlMs: number, owner?: ResultOwner): Promise<void>;
  /** Up to `length` bytes from `offset`, or `undefined` if the result is not there. */
  readResult(key: string, offset: number, length: number): Promise<ResultSlice | undefined>;

  get(key: string): Promise<string | undefined>;
  /** Resolves once the value is durable. Unlike a result, it is never dropped to make room. */
  set(key: string, value: string, ttlMs: number): Promise<void>;
  /** `set`, unless the key has a value. Of any number of racing callers, one gets `true`. */
  setIfAbsent(key: string, value: string, ttlMs: number): Promise<boolean>;
  delete(key: string): Promise<void>;

  /** Adds one to a counter that ends `windowMs` after its first count. It need not be durable. */
  count(key: string, windowMs: number): Promise<Count>;

  /** How much it holds, for `/metrics` and `/status`. */
  usage?(): Promise<StoreUsage>;

  close(): Promise<void>;
}

/** Why what needs a lasting store is refused on a host whose disk ends with the process. */
export const NOT_DURABLE =
  'This host keeps no state between processes. Give the pool Redis, as "store": { "redis": "redis://…" }.';

const handedOver = new WeakSet<Uint8Array>();

/** Marks bytes that their owner will not read again, so that a store need not copy them. */
export function handOver(bytes: Buffer): Buffer {
  handedOver.add(bytes);
  return bytes;
}

/** The bytes in memory of their own, which a thread may take. */
export async function takeOver(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  if (!isLarge(bytes.length)) return new Uint8Array(bytes);
  if (handedOver.has(bytes)) return bytes as Uint8Array<ArrayBuffer>;
  await ownTurn();
  return new Uint8Array(bytes);
}

interface ResultOwner {
  readonly agent?: string;
  /** Opaque text, the same for all of one person's results. */
  readonly person?: string | undefined;
}

export function ownerOf({ agent, person }: Requester): ResultOwner {
  return { agent, person: person?.key };
}

interface ResultSlice {
  readonly bytes: Buffer;
  readonly totalBytes: number;
}

export interface Count {
  readonly count: number;
  readonly endsInMs: number;
}

export interface StoreUsage {
  /** All results, with those that have expired and are yet to be dropped. */
  readonly resultBytes: number;
  /** The whole database, where it is the server's own. */
  readonly fileBytes?: number;
  /** What the operator should change, such as a policy that may evict values. */
  readonly warning?: string | undefined;
}
