// Reads the compact form back into data, by what its words say and with none of the writer's code.
const TOKEN = /\s*("(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*|[\p{L}_$][\p{L}\p{N}_$]*|\S)/guy;
const ABSENT = Symbol("absent");

export function readCompact(text: string): unknown {
  const tokens = [...text.matchAll(TOKEN)].map((match) => match[1] as string);
  const named = new Map<string, unknown>();
  let at = 0;
  const take = (words: string) => {
    const wanted = words.split(" ");
    const isNext = wanted.every((word, index) => tokens[at + index] === word);
    if (isNext) at += wanted.length;
    return isNext;
  };
  const need = (words: string) => {
    if (!take(words)) throw new Error(`Expected ${words} at ${tokens.slice(at, at + 9).join(" ")}`);
  };
  const isCount = (of: string) => /^\d/.test(tokens[at] as string) && tokens[at + 1] === of;
  const key = () => {
    const token = tokens[at++] as string;
    return token.startsWith('"') ? JSON.parse(token) : token;
  };
  const path = () => {
    const steps: (string | 0)[] = [];
    do {
      steps.push(key());
      while (take("[ 0 ]")) steps.push(0);
    } while (take("."));
    return steps;
  };
  const separated = <T>(separator: string, read: () => T) => {
    const items = [read()];
    while (take(separator)) items.push(read());
    return items;
  };

  function put(into: any, [step = "", ...rest]: (string | 0)[], held: unknown): void {
    if (held === ABSENT) return;
    const next = rest.length > 0 ? (rest[0] === 0 ? [] : Object.create(null)) : undefined;
    if (next) return put((into[step] ??= next), rest, held);
    if (!Object.hasOwn(into, step)) into[step] = structuredClone(held);
    else for (const [name, inner] of Object.entries(held as object)) put(into[step], [name], inner);
  }

  function fields() {
    const object = Object.create(null);
    if (take("}")) return object;
    separated(",", () => {
      const steps = path();
      need(":");
      put(object, steps, value());
    });
    need("}");
    return object;
  }

  function rows(hasKeys: boolean): [string, unknown][] {
    const count = Number(tokens[at]);
    at += 2;
    need(", each with");
    const shared = take("{") ? fields() : {};
    take("and");
    const columns = take("the columns") ? separated(",", () => separated("=", path)) : undefined;
    take("( - is absent )");
    need(":");
    return Array.from({ length: count }, () => {
      const name = hasKeys ? key() : "";
      if (hasKeys) need(":");
      const holder = { row: structuredClone(shared) };
      if (!columns) put(holder, ["row"], value());
      for (const [index, paths] of (columns ?? []).entries()) {
        if (index > 0) need(",");
        const cell = take("-") ? ABSENT : value();
        for (const steps of paths) put(holder.row, steps, cell);
      }
      return [name, holder.row];
    });
  }

  function value(): unknown {
    const token = tokens[at++] as string;
    if (/^ref\d+$/.test(token)) {
      if (take("=")) named.set(token, value());
      return named.get(token);
    }
    if (token === "{") {
      if (!isCount("keys")) return fields();
      const entries = rows(true);
      need("}");
      return Object.fromEntries(entries);
    }
    if (token !== "[") return JSON.parse(token);
    if (take("]")) return [];
    const items = isCount("objects") ? rows(false).map(([, row]) => row) : separated(",", value);
    need("]");
    return items;
  }

  const data = value();
  if (at < tokens.length) throw new Error(`Unread: ${tokens.slice(at, at + 9).join(" ")}`);
  return JSON.parse(JSON.stringify(data));
}
