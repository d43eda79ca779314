import type { EndedCall } from "../../call/audit.ts";
import type { OperatorPages } from "../../http/operator-routes.ts";
import { recheck } from "../../services/health.ts";
import { loadMetrics, type Metrics } from "./metrics.ts";
import { RecentCalls } from "./recent-calls.ts";
import { type Observed, takeSnapshot } from "./snapshot.ts";

/** What operators see of one server. It outlives reloads. */
export class Observer implements OperatorPages {
  readonly #server: Observed;
  readonly #recent = new RecentCalls();
  #metrics: Promise<Metrics> | undefined;

  constructor(server: Observed) {
    this.#server = server;
  }

  countCall(call: EndedCall): void {
    this.#recent.add(call);
    this.#count((metrics) => metrics.countCall(call));
  }

  countRefusal(status: number): void {
    this.#count((metrics) => metrics.countRefusal(status));
  }

  async status(recheckMs: number): Promise<Response> {
    // An operator's look must not start a service that nobody needs.
    const inUse = this.#server.current().services.filter(({ isIdle }) => !isIdle);
    if (recheckMs > 0) await recheck(inUse, recheckMs);
    return Response.json(await takeSnapshot(this.#server, this.#recent));
  }

  async metrics(): Promise<Response> {
    const metrics = await this.#loaded();
    return metrics.render(await takeSnapshot(this.#server, this.#recent));
  }

  #loaded(): Promise<Metrics> {
    this.#metrics ??= loadMetrics();
    return this.#metrics;
  }

  /** If the library cannot be loaded, it is the scrape that fails, and never a call. */
  #count(change: (metrics: Metrics) => void): void {
    this.#loaded().then(change, () => {});
  }
}
