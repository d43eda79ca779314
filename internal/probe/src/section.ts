export interface Table {
  readonly head: string[];
  readonly rows: (string | number)[][];
}

/** Plain text throughout. Each renderer escapes it in its own way. */
export interface Section {
  readonly title: string;
  readonly text?: string;
  readonly table?: Table;
  /** Detail that starts folded away. */
  readonly folded?: boolean;
}

/** @example formatValue(1200) // "1,200" */
export function formatValue(value: string | number): string {
  return typeof value === "number" ? value.toLocaleString("en-US") : value;
}

/**
 * For each column, whether it holds figures alone, and so is aligned to the right.
 *
 * @example figureColumns({ head: ["Pool", "Tools"], rows: [["main", 3]] }) // [false, true]
 */
export function figureColumns({ head, rows }: Table): boolean[] {
  return head.map((_, column) =>
    rows.every((row) => /^[\d.,()– ]+$/.test(formatValue(row[column] ?? ""))),
  );
}
