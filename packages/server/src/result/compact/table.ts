import { type Column, type Leaf, leavesOf } from "./columns.ts";
import { hasRows, type Value } from "./values.ts";

export const MIN_ROWS = 3;
// A cell with a list this long should be a table itself, and tables do not nest.
export const LONG_LIST = 8;
// A reader must count commas to find a column, so in a wide table some cells have their column's name.
const MAX_UNNAMED_COLUMNS = 16;
const NAMED_EVERY = 8;
const MAX_ABSENT_SHARE = 1 / 3;
// One word that no reader could take for a number, a keyword or a reference.
const PLAIN_WORD =
  /^["'](?!(?:null|none|true|false|nan|undefined|ref\d+)["'])\p{L}[\p{L}\p{N}_.@-]{0,60}["']$/iu;

/** The columns of a table, if one would be easy to read. Equal columns become one, as `a=b`. */
export function tableOf(columns: readonly Column[], rowCount: number): Leaf[] | undefined {
  if (rowCount < MIN_ROWS) return undefined;
  const alike = Map.groupBy(leavesOf(columns), ({ key, cells }) =>
    cells.some((cell) => cell && cell.size > 8) ? cells.map((cell) => cell?.id).join() : `.${key}`,
  );
  const table = [...alike.values()].map(
    (equal) => ({ ...equal[0], key: equal.map(({ key }) => key).join("=") }) as Leaf,
  );
  const cells = table.flatMap((leaf) => leaf.cells);
  const isEasy =
    cells.filter((cell) => !cell).length <= cells.length * MAX_ABSENT_SHARE &&
    !cells.some((cell) => cell && hasRows(cell, LONG_LIST));
  return isEasy ? table.map(withoutQuotes) : undefined;
}

/** A column of single words, such as ids or states, needs no quotes. */
function withoutQuotes(leaf: Leaf): Leaf {
  const bare = (cell: Value | undefined) =>
    cell?.kind === "scalar" && PLAIN_WORD.test(cell.text)
      ? { ...cell, text: cell.text.slice(1, -1) }
      : undefined;
  const cells = leaf.cells.map(bare);
  return cells.includes(undefined) ? leaf : { ...leaf, cells };
}

/** What stands before each cell of a column. */
export function labelOf(table: readonly Leaf[], index: number): string {
  const isNamed = table.length > MAX_UNNAMED_COLUMNS && index > 0 && index % NAMED_EVERY === 0;
  return isNamed ? `${table[index]?.key}:` : "";
}
