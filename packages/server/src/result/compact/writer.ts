import {
  type Column,
  columnsOf,
  keepLeaves,
  type Leaf,
  leavesOf,
  MIN_REPEAT_SIZE,
} from "./columns.ts";
import { LONG_LIST, labelOf, tableOf } from "./table.ts";
import { type Fields, isFields, type Scalar, type Value } from "./values.ts";

/** The text around a string's data, and the data, in their order. */
export type Pieces = readonly (string | readonly Value[])[];

// Less than this does not pay for the words that introduce shared fields.
const MIN_SAVED_SIZE = 60;
const MIN_REPEATED_TEXT_SIZE = 120;

/**
 * Writes data as JavaScript would have it, and says each thing once.
 *
 * @example
 * // [3 objects, each with {state:"open"} and the columns id,user:
 * // 1,ref1={login:"ann",id:70}
 * // 2,ref1
 * // 3,null]
 */
export class Writer {
  readonly #out: string[] = [];
  /** For each value that could come again: the places in the output that are kept for its name. */
  readonly #places = new Map<Value, number[]>();
  readonly #dataIn: (string: Scalar) => Pieces | undefined;
  #isInTable = false;

  constructor(dataIn: (string: Scalar) => Pieces | undefined) {
    this.#dataIn = dataIn;
  }

  /** Prose as it is, with its data rewritten. */
  write(pieces: Pieces): string {
    for (const [index, piece] of pieces.entries()) {
      if (typeof piece !== "string") this.#items(piece);
      else {
        // Rows that are in no list have no brackets to set them apart.
        const before = isLooseRows(pieces[index - 1]) && !piece.startsWith("\n") ? "\n" : "";
        const after = isLooseRows(pieces[index + 1]) && !piece.endsWith("\n") ? "\n" : "";
        this.#out.push(before, piece, after);
      }
    }
    const repeated = [...this.#places.values()].filter(({ length }) => length > 1);
    for (const [index, places] of repeated.entries()) {
      for (const at of places) this.#out[at] = `ref${index + 1}${at === places[0] ? "=" : ""}`;
    }
    return this.#out.join("");
  }

  #value(value: Value): void {
    const mayRepeat =
      value.size >= (value.kind === "scalar" ? MIN_REPEATED_TEXT_SIZE : MIN_REPEAT_SIZE);
    if (mayRepeat && this.#isRepeat(value)) return;
    if (value.kind === "scalar") return this.#scalar(value);
    this.#out.push(value.kind === "list" ? "[" : "{");
    if (value.kind === "list") this.#items(value.items);
    else this.#entries(value);
    this.#out.push(value.kind === "list" ? "]" : "}");
  }

  /** Keeps a place for a value's name, and says whether the value has been written before. */
  #isRepeat(value: Value): boolean {
    const places = this.#places.get(value) ?? [];
    this.#places.set(value, places);
    return places.push(this.#out.push("") - 1) > 1;
  }

  #scalar(scalar: Scalar): void {
    const pieces = this.#isInTable ? undefined : this.#dataIn(scalar);
    if (!pieces) return void this.#out.push(scalar.text);
    this.#each(pieces, "+", (piece) => {
      if (typeof piece === "string") return void this.#out.push(JSON.stringify(piece));
      this.#out.push("JSON.stringify(");
      this.#items(piece);
      this.#out.push(")");
    });
  }

  #items(items: readonly Value[]): void {
    if (items.length > 1 && items.every(isFields) && this.#rows(items)) return;
    this.#each(items, ",", (item) => this.#value(item));
  }

  /** An object may be rows too, such as prices by date. */
  #entries({ fields }: Fields): void {
    const values = fields.size >= LONG_LIST ? [...fields.values()] : [];
    if (values.length > 0 && values.every(isFields) && this.#rows(values, [...fields.keys()])) {
      return;
    }
    this.#each(fields, ",", ([key, value]) => {
      this.#out.push(key, ":");
      this.#value(value);
    });
  }

  /** Writes what objects share, then the rest of each. It writes nothing if that would not pay. */
  #rows(rows: readonly Fields[], keys?: readonly string[]): boolean {
    const columns = columnsOf(rows) ?? [];
    const shared = keepLeaves(columns, ({ isShared }) => isShared);
    const own = keepLeaves(columns, ({ isShared }) => !isShared);
    const table = this.#isInTable ? undefined : tableOf(own, rows.length);
    const savedByRow =
      leavesOf(shared).reduce(
        (sum, { key, cells }) => sum + key.length + (cells[0]?.size ?? 0),
        0,
      ) + (table ?? []).reduce((sum, { key }) => sum + key.length + 1, 0);
    if (own.length === 0 || savedByRow * (rows.length - 1) < MIN_SAVED_SIZE) return false;

    this.#out.push(`${rows.length} ${keys ? "keys" : "objects"}, each with `);
    if (shared.length > 0) {
      this.#fields(shared, 0);
      this.#out.push(table ? " and " : " and:");
    }
    if (table) {
      const hasGaps = table.some(({ cells }) => cells.includes(undefined));
      const names = table.map(({ key }) => key).join();
      this.#out.push(`the columns ${names}${hasGaps ? " (- is absent)" : ""}:`);
    }
    const wasInTable = this.#isInTable;
    this.#isInTable ||= table !== undefined;
    for (const row of rows.keys()) {
      this.#out.push(wasInTable ? " " : "\n", keys ? `${keys[row]}:` : "");
      if (table) this.#tableRow(table, row);
      else this.#fields(own, row);
    }
    this.#isInTable = wasInTable;
    return true;
  }

  #tableRow(table: readonly Leaf[], row: number): void {
    this.#each(table.entries(), ",", ([index, { cells }]) => {
      this.#out.push(labelOf(table, index));
      this.#cell(cells[row]);
    });
  }

  #cell(value: Value | undefined): void {
    if (value) this.#value(value);
    else this.#out.push("-");
  }

  #fields(columns: readonly Column[], row: number): void {
    const present = columns.filter((column) => "inside" in column || column.cells[row]);
    this.#out.push("{");
    this.#each(present, ",", (column) => {
      this.#out.push(column.key, ":");
      if ("inside" in column) this.#fields(column.inside, row);
      else this.#cell(column.cells[row]);
    });
    this.#out.push("}");
  }

  #each<T>(items: Iterable<T>, separator: string, write: (item: T) => void): void {
    let isFirst = true;
    for (const item of items) {
      if (!isFirst) this.#out.push(separator);
      isFirst = false;
      write(item);
    }
  }
}

function isLooseRows(piece: Pieces[number] | undefined): boolean {
  return typeof piece === "object" && piece.length > 1;
}
