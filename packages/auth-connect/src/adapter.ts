import type { Connector } from "./options.ts";
import type { Params } from "./token-request.ts";

/** What an adapter asks Connect for. */
export interface Settings {
  readonly connector: Connector;
  readonly params: Params;
}

const settings = new WeakMap<object, Settings>();

/** Joins eve's part of an adapter with our own methods. */
export function createAdapter<Provider extends object, Methods extends object>(
  provider: Provider,
  methods: Methods,
  asks: Settings,
): Provider & Methods {
  // Not enumerable, since eve refuses an `auth` that lists a key it does not know.
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(provider, name, { value, writable: true, configurable: true });
  }
  settings.set(provider, asks);
  return provider as Provider & Methods;
}

/** The settings of one of this package's adapters, or `undefined` for anything else. */
export function settingsOf(adapter: object): Settings | undefined {
  return settings.get(adapter);
}
