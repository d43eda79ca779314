import type { Asker } from "./call-context.ts";

/** Names one asker: an agent's person, or the agent where there is none. */
export function askerKey({ agent, person }: Asker): string {
  return person ? `${agent}\n${person.key}` : agent;
}

/** How much of something each agent holds, and each of its people. */
export class Shares {
  readonly #byAgent = new Map<string, number>();
  readonly #byAsker = new Map<string, number>();

  /** A negative amount gives back. */
  add(asker: Asker, amount: number): void {
    addTo(this.#byAgent, asker.agent, amount);
    addTo(this.#byAsker, askerKey(asker), amount);
  }

  of(asker: Asker): number {
    return this.#byAsker.get(askerKey(asker)) ?? 0;
  }

  ofAgent({ agent }: Asker): number {
    return this.#byAgent.get(agent) ?? 0;
  }

  get largestOfAnAgent(): number {
    return Math.max(0, ...this.#byAgent.values());
  }

  /** Whether the asker's agent holds `limit`, or its person a quarter of that. */
  isAt(limit: number, asker: Asker): boolean {
    return this.ofAgent(asker) >= limit || (!!asker.person && this.of(asker) >= limit / 4);
  }
}

function addTo(totals: Map<string, number>, key: string, amount: number): void {
  const total = (totals.get(key) ?? 0) + amount;
  if (total > 0) totals.set(key, total);
  else totals.delete(key);
}
