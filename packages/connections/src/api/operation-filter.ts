import type { Operation } from "@internal/openapi";
import type { OpenAPIConnectionDefinition } from "eve/connections";

type Filter = OpenAPIConnectionDefinition["operations"];

/** Whether eve's `operations` filter lets this one through. */
export function isOffered({ name, operationId }: Operation, filter: Filter): boolean {
  if (!filter) return true;
  const isIn = (list: readonly string[]) =>
    list.includes(name) || list.includes(operationId ?? name);
  return "allow" in filter ? isIn(filter.allow) : !isIn(filter.block);
}

/** eve's `operations` filter, narrowed to keep out `hidden` as well. */
export function without(
  hidden: readonly Operation[],
  all: readonly Operation[],
  filter: Filter,
): Filter {
  if (hidden.length === 0) return filter;
  const names = new Set(hidden.map(({ name }) => name));
  if (!filter || "block" in filter) return { block: [...(filter?.block ?? []), ...names] };
  const kept = all.filter((one) => isOffered(one, filter) && !names.has(one.name));
  return { allow: kept.map(({ name }) => name) };
}
