/** JSON of about this many megabytes: rows as a database gives them, one with an inexact sum. */
export function rowsJson(megabytes: number): string {
  const row = (id: number) => ({
    id,
    name: `Customer ${id}`,
    email: `customer-${id}@example.com`,
    state: id % 3 === 0 ? "open" : "closed",
    total: id === 0 ? 0.1 + 0.2 : (id % 1000) / 4,
  });
  const length = Math.floor((megabytes * 1e6) / JSON.stringify(row(100_000)).length);
  return JSON.stringify({ rows: Array.from({ length }, (_, id) => row(id)) });
}
