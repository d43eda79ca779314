/**
 * A piece of data. A scalar and a key stay in the characters that will be written, so no digit
 * changes. `size` is about the length of the value once written.
 */
export type Value = Scalar | List | Fields;

interface Sized {
  readonly id: number;
  readonly size: number;
}
export type Scalar = Sized & { readonly kind: "scalar"; readonly text: string };
export type List = Sized & { readonly kind: "list"; readonly items: readonly Value[] };
export type Fields = Sized & {
  readonly kind: "object";
  readonly fields: ReadonlyMap<string, Value>;
};

/** Makes values, and gives the same one for equal data. So `===` compares a whole object. */
export class Values {
  readonly #known = new Map<string, Value>();

  scalar(text: string): Value {
    return this.#known.get(text) ?? this.#add(text, { kind: "scalar", text, size: text.length });
  }

  list(items: readonly Value[]): Value {
    const name = `[${items.map(({ id }) => id).join()}`;
    const size = items.reduce((sum, item) => sum + item.size + 1, 2);
    return this.#known.get(name) ?? this.#add(name, { kind: "list", items, size });
  }

  object(fields: ReadonlyMap<string, Value>): Value {
    let name = "{";
    let size = 2;
    for (const [key, value] of fields) {
      name += `${key}:${value.id},`;
      size += key.length + value.size + 2;
    }
    return this.#known.get(name) ?? this.#add(name, { kind: "object", fields, size });
  }

  #add(name: string, parts: Omit<Scalar, "id"> | Omit<List, "id"> | Omit<Fields, "id">): Value {
    const value = Object.assign(parts, { id: this.#known.size });
    this.#known.set(name, value);
    return value;
  }
}

export function isFields(value: Value | undefined): value is Fields {
  return value?.kind === "object";
}

export function childrenOf(value: Value): Iterable<Value> {
  if (value.kind === "scalar") return [];
  return value.kind === "list" ? value.items : value.fields.values();
}

/** Whether a value has, at any depth, a list of at least this many objects. */
export function hasRows(value: Value, count: number): boolean {
  if (value.kind === "list" && value.items.length >= count && value.items.every(isFields)) {
    return true;
  }
  return Iterator.from(childrenOf(value)).some((child) => hasRows(child, count));
}
