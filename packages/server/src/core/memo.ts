interface Branch<Value> {
  value?: Value;
  next?: WeakMap<object, Branch<Value>>;
}

/** Keeps one value for each list of objects, for as long as all of those objects live. */
export class Memo<Value> {
  readonly #root: Branch<Value> = {};

  get(keys: readonly object[], make: () => Value): Value {
    let branch = this.#root;
    for (const key of keys) {
      branch.next ??= new WeakMap();
      if (!branch.next.has(key)) branch.next.set(key, {});
      branch = branch.next.get(key) as Branch<Value>;
    }
    branch.value ??= make();
    return branch.value;
  }
}

/** Keeps one value for each name, for as long as something else uses that value. */
export class WeakValues<Value extends object> {
  readonly #values = new Map<string, WeakRef<Value>>();
  readonly #onCollected = new FinalizationRegistry<string>((name) => {
    if (!this.get(name)) this.#values.delete(name);
  });

  get(name: string): Value | undefined {
    return this.#values.get(name)?.deref();
  }

  /** Gives the value that is kept: an earlier one, if there is one by now. */
  add(name: string, value: Value): Value {
    const known = this.get(name);
    if (known) return known;
    this.#values.set(name, new WeakRef(value));
    this.#onCollected.register(value, name);
    return value;
  }
}
