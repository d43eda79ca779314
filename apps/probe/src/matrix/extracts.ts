import { sum } from "../statistics.ts";

/** A question about a large result, in the language of each set-up. */
export interface Extract {
  /** The key of the result's list or text, unless the result is itself the list. */
  readonly key: string | undefined;
  /** The field of the list's items that it uses. */
  readonly field?: string;
  /** The arguments of a pool's `read_result`. */
  readonly pool: { readonly select: string } | { readonly find: string };
  /** The arguments of `jq`, for a result that eve has saved. */
  readonly jq: string;
  /** An expression over `result`, for a program. */
  readonly js: string;
}

/** An extract, with what must be seen in its answer, or else in the whole result. */
export interface Question extends Extract {
  readonly answer: readonly string[];
  readonly evidence: readonly string[];
}

const inJs = (key: string | undefined) => (key ? `result.${key}` : "result");

export function sumOf(key: string | undefined, field: string, values: number[]): Question {
  return {
    key,
    field,
    pool: { select: `sum(${key ?? ""}[].${field})` },
    jq: `'[.${key ?? ""}[].${field}] | add'`,
    js: `${inJs(key)}.reduce((n, r) => n + r.${field}, 0)`,
    answer: [String(sum(values))],
    evidence: values.map(String),
  };
}

export function eachOf(key: string | undefined, field: string, values: string[]): Question {
  return {
    key,
    field,
    pool: { select: `${key ?? ""}[].${field}` },
    jq: `-r '.${key ?? ""}[].${field}'`,
    js: `${inJs(key)}.map((r) => r.${field})`,
    answer: values,
    evidence: values,
  };
}

export function linesWith(key: string, words: string, text: string): Question {
  const lines = text.split("\n").filter((line) => line.includes(words));
  return {
    key,
    pool: { find: words },
    jq: `-r '.${key} | split("\\n")[] | select(contains("${words}"))'`,
    js: `${inJs(key)}.split("\\n").filter((line) => line.includes("${words}"))`,
    answer: lines,
    evidence: lines,
  };
}

/** For when the first look at a result did not show the field that is wanted. */
export function fieldNames(key: string | undefined): Extract {
  return {
    key,
    pool: { select: `keys(${key ?? ""}[0])` },
    jq: `-r '.${key ?? ""}[0] | keys | join(" ")'`,
    js: `Object.keys(${inJs(key)}[0]).join(" ")`,
  };
}

/** Every value of a list, in the fewest tokens that a shell or a program can print. */
export function everyRow(key: string): Omit<Extract, "pool"> {
  return {
    key,
    jq: `-r '.${key}[] | map(tostring) | join(",")'`,
    js: `${inJs(key)}.map((r) => Object.values(r).join()).join("\\n")`,
  };
}
