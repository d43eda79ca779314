import { type Fields, isFields, type Value } from "./values.ts";

/** One field of a list's objects: its value in each of them, or else the fields inside it. */
export type Column = Leaf | { readonly key: string; readonly inside: readonly Column[] };

export interface Leaf {
  readonly key: string;
  readonly cells: readonly (Value | undefined)[];
  /** Whether every object has this field, with the same value. */
  readonly isShared: boolean;
}

export const MIN_REPEAT_SIZE = 24;
const REFERENCE_SIZE = 5;
// Objects with so little in common would take a cell for every key of every one.
const MAX_CELLS_PER_FIELD = 3;

/** The fields of some objects, if they are alike. */
export function columnsOf(rows: readonly Fields[]): Column[] | undefined {
  const keys = new Set(rows.flatMap(({ fields }) => [...fields.keys()]));
  const filled = rows.reduce((sum, { fields }) => sum + fields.size, 0);
  if (filled === 0 || keys.size * rows.length > filled * MAX_CELLS_PER_FIELD) return undefined;
  return [...keys].map((key) => {
    const cells = rows.map(({ fields }) => fields.get(key));
    return columnOf(key, cells);
  });
}

function columnOf(key: string, cells: readonly (Value | undefined)[]): Column {
  const whole = { key, cells, isShared: cells.every((cell) => cell === cells[0]) };
  if (whole.isShared) return whole;
  let opened: Column | undefined;
  if (cells.every(isFields)) {
    const inside = cells.every(({ fields }) => fields.size > 0) && columnsOf(cells);
    opened = inside ? { key, inside } : undefined;
  } else {
    const onlyItems = cells.map((cell) =>
      cell?.kind === "list" && cell.items.length === 1 ? cell.items[0] : undefined,
    );
    opened = onlyItems.every(isFields) ? columnOf(`${key}[0]`, onlyItems) : undefined;
  }
  if (!opened) return whole;
  // One value, such as a checkbox's, is easier to read than a reference to its object.
  if (leavesOf([opened]).filter(({ isShared }) => !isShared).length === 1) return opened;
  // A few objects that come again and again, such as authors, are shorter as references.
  return sizeOf(opened) <= sizeOf(whole) ? opened : whole;
}

function sizeOf(column: Column): number {
  if ("inside" in column) {
    return column.inside.reduce((sum, inner) => sum + sizeOf(inner), column.key.length);
  }
  const seen = new Set<Value>();
  let size = 0;
  for (const cell of column.isShared ? column.cells.slice(0, 1) : column.cells) {
    if (!cell) continue;
    const isRepeat = cell.kind !== "scalar" && cell.size >= MIN_REPEAT_SIZE && seen.has(cell);
    size += column.key.length + 2 + (isRepeat ? REFERENCE_SIZE : cell.size);
    seen.add(cell);
  }
  return size;
}

/** The columns with values, each under its whole path, such as `user.login`. */
export function leavesOf(columns: readonly Column[], path = ""): Leaf[] {
  return columns.flatMap((column) =>
    "inside" in column
      ? leavesOf(column.inside, `${path}${column.key}.`)
      : [{ ...column, key: path + column.key }],
  );
}

/** Only the columns whose leaves pass a test. */
export function keepLeaves(columns: readonly Column[], test: (leaf: Leaf) => boolean): Column[] {
  return columns.flatMap((column): Column[] => {
    if (!("inside" in column)) return test(column) ? [column] : [];
    const inside = keepLeaves(column.inside, test);
    return inside.length > 0 ? [{ key: column.key, inside }] : [];
  });
}
