/** The state that a pool server keeps, and all that replicas would have to share. */
export interface Store {
  /** Keeps a result until it expires, or until newer ones need its room. */
  putResult(key: string, bytes: Uint8Array, ttlMs: number): Promise<void>;
  /** Up to `length` bytes from `offset`, or `undefined` if the result is not there. */
  readResult(key: string, offset: number, length: number): Promise<ResultSlice | undefined>;
  close(): Promise<void>;
}

export interface ResultSlice {
  readonly bytes: Buffer;
  readonly totalBytes: number;
}
