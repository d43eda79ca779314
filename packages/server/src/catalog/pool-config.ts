/** One entry of the config's `pools`, with its defaults filled in. */
export interface PoolConfig {
  readonly servers: readonly string[];
  readonly agents: readonly string[];
  readonly surface: "meta" | "native";
  readonly code: false | "read" | "write";
  readonly readOnly: boolean;
  readonly names: "qualified" | "plain";
  readonly tools: { readonly allow?: readonly string[]; readonly block?: readonly string[] };
  /** The services' tools that are listed beside the meta tools. */
  readonly pinned?: readonly string[];
  readonly maxNativeTools?: number;
  readonly compactResults: boolean;
  readonly instructions?: string;
}
