import { within } from "@internal/helpers";
import type { Requester } from "../core/call-context.ts";
import { isLarge, ownTurn } from "../core/event-loop.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { Memo } from "../core/memo.ts";
import { SignInNeeded } from "../core/outcome.ts";
import {
  personRequired,
  type Service,
  type ServiceView,
  viewOfService,
} from "../services/service.ts";
import { Catalog } from "./catalog.ts";
import { familyOf, type Naming, namingOf, WRITE_MARKER } from "./names.ts";
import { type FoundPin, judgePin, type Pin, pinsOf } from "./pins.ts";
import type { PoolConfig } from "./pool-config.ts";
import { type PoolTool, type Section, sectionOf } from "./section.ts";
import { ToolFilter } from "./tool-filter.ts";
import {
  HiddenTool,
  operatorMustSignIn,
  stillStarting,
  unknownTool,
  withheldTool,
} from "./unknown-tool.ts";

// Comparing a name with another costs about as much as parsing this much JSON.
const BYTES_PER_NAME = 100;
// Whoever asks for a service by its name can do nothing without it, and so waits this much longer.
const ASKED_FOR_WAITS = 4;

/** A pool as one requester finds it. */
export interface PoolView {
  /** In the config's order. */
  readonly serviceViews: readonly ServiceView[];
  /** The same object for all who are listed the same tools. */
  readonly catalog: Catalog;
  /** The names of the services that are not answering. */
  readonly unavailable: readonly string[];
}

/** A named set of services, and the tools that it offers of theirs. */
export class Pool {
  readonly name: string;
  readonly config: PoolConfig;
  readonly services: readonly Service[];
  readonly limits: Limits;
  readonly logger: Logger;
  readonly pins: readonly Pin[];
  readonly #naming: Naming;
  readonly #filter: ToolFilter;
  /** The services that each section is made from, by the start of their tools' names. */
  readonly #families: ReadonlyMap<string, readonly Service[]>;
  /** The tools by which people see and disconnect their accounts, where they can have any. */
  readonly #accounts: Section | undefined;
  readonly #catalogs = new Memo<Catalog>();

  constructor(
    name: string,
    config: PoolConfig,
    services: readonly Service[],
    limits: Limits,
    logger: Logger,
    accounts?: ServiceView,
  ) {
    this.name = name;
    this.config = config;
    this.services = services;
    this.limits = limits;
    this.logger = logger;
    this.pins = pinsOf(config);
    this.#naming = namingOf(config);
    this.#accounts = accounts && sectionOf([accounts], namingOf({ names: "qualified" }));
    this.#filter = new ToolFilter(config.tools);
    this.#families = Map.groupBy(services, (service) => familyOf(service.name));
  }

  /** Waits a while for the services that have no catalog for this requester yet. */
  async view(requester: Requester, maxWaitMs = this.limits.catalogWaitMs): Promise<PoolView> {
    const serviceViews = await viewsOnceReady(this.services, requester, maxWaitMs);
    return this.#viewOf(serviceViews, requester.person && this.#accounts);
  }

  /** Waits on for those of these services that are still starting. It says whether any was. */
  async awaitStart(serviceViews: readonly ServiceView[]): Promise<boolean> {
    const starts = serviceViews.flatMap(({ starting }) => starting?.() ?? []);
    if (starts.length === 0) return false;
    await within(ASKED_FOR_WAITS * this.limits.catalogWaitMs, Promise.all(starts));
    return true;
  }

  /** The shared services' tools as last listed. It waits for nothing, and asks no service. */
  sharedView(): PoolView {
    return this.#viewOf(this.services.map((one) => viewOfService(one)));
  }

  /** The service that a published name points to, whether or not it has listed such a tool. */
  serviceFor(name: string): Service | undefined {
    const family = this.#familyFor(name);
    return family.length === 1 ? family[0] : undefined;
  }

  /** The tool with this published name. It waits only for the service that the name points to. */
  async find(name: string, requester: Requester): Promise<PoolTool> {
    const own = requester.person && this.#accounts?.byName.get(name);
    if (own && this.#filter.permits(own)) return own;
    const family = this.#familyFor(name);
    let serviceViews = family.map((service) =>
      viewOfService(service, service.ownSessionOf(requester)),
    );
    let tool = this.#named(name, serviceViews);
    if (!tool || serviceViews.some(({ state }) => state === "needs_sign_in")) {
      serviceViews = await viewsOnceReady(family, requester, this.limits.catalogWaitMs);
      tool = this.#named(name, serviceViews);
    }
    const down = tool ? [] : serviceViews.filter(({ state }) => state === "unavailable");
    const loading = down.flatMap(({ service }) => service.signedInListing(requester) ?? []);
    if (loading.length > 0 || (await this.awaitStart(down))) {
      await Promise.all(loading);
      serviceViews = await viewsOnceReady(family, requester, this.limits.catalogWaitMs);
      tool = this.#named(name, serviceViews);
    }
    const isOpen = tool && serviceViews.some((s) => s.service === tool.service && isListed(s));
    if (!tool || !isOpen) return this.#findElsewhere(name, serviceViews, requester);
    if (!this.#filter.permits(tool)) throw await notOffered(name, await this.view(requester), tool);
    if (tool.isWithheld) throw withheldTool(tool);
    return tool;
  }

  /** What the pins stand for. It waits only for their own services. */
  findPins(requester: Requester): Promise<FoundPin[]> {
    const found = this.pins.map(async ({ name, server, published }) => {
      const family = this.#families.get(familyOf(server)) ?? [];
      const serviceViews = await viewsOnceReady(family, requester, this.limits.catalogWaitMs);
      const isKnown = serviceViews.some((one) => isListed(one) && one.toolSet);
      if (!isKnown) return { name };
      const tool = published.map((one) => this.#named(one, serviceViews)).find(Boolean);
      return judgePin(name, tool && this.#filter.permits(tool) ? tool : undefined, this.config);
    });
    return Promise.all(found);
  }

  /** Whether this pool's config would offer a tool, which may be from another config's listing. */
  permits(tool: PoolTool): boolean {
    return (
      this.services.some(({ name }) => name === tool.service.name) && this.#filter.permits(tool)
    );
  }

  /** For a name that no listing has. It may belong to a service that has listed nothing yet. */
  async #findElsewhere(
    name: string,
    serviceViews: ServiceView[],
    requester: Requester,
  ): Promise<PoolTool> {
    for (const { service, state, starting } of serviceViews) {
      if (starting) throw stillStarting(service.name);
      if (state === "needs_person") throw personRequired(service.name);
      if (state === "needs_sign_in") throw new SignInNeeded(service.name);
      if (service.lister?.failure?.kind === "needs_sign_in") {
        throw operatorMustSignIn(service.name);
      }
    }
    // The host sends the call that started a sign-in again, once that has ended.
    const beforeSignIn = serviceViews
      .filter(({ service }) => !service.lister)
      .map((serviceView) => ({ ...serviceView, toolSet: serviceView.service.signInTools }));
    const signIn = this.#named(name, beforeSignIn);
    if (signIn) return signIn;
    // Patterns spell a write without its marker, and so may someone who tries a blocked one.
    const write = this.#named(name.replace("__", WRITE_MARKER), serviceViews);
    const view = await this.view(requester);
    // Its service may have listed it during that wait.
    const late = view.catalog.get(name);
    if (late) return late;
    throw await notOffered(name, view, write && !this.#filter.permits(write) ? write : undefined);
  }

  #named(name: string, serviceViews: readonly ServiceView[]): PoolTool | undefined {
    return sectionOf(serviceViews, this.#naming).byName.get(name);
  }

  #familyFor(name: string): readonly Service[] {
    if (this.config.names === "plain") return this.services;
    const [prefix = ""] = name.split("__", 1);
    return this.#families.get(prefix) ?? this.#families.get(familyOf(prefix)) ?? [];
  }

  #viewOf(serviceViews: readonly ServiceView[], accounts?: Section): PoolView {
    const families = Map.groupBy(serviceViews, ({ service }) => familyOf(service.name));
    const sections = [...families.values()].map((family) => sectionOf(family, this.#naming));
    if (accounts) sections.push(accounts);
    const catalog = this.#catalogs.get(sections, () => {
      const fresh = new Catalog(sections, this.#filter);
      const isWhole = serviceViews.every(
        (serviceView) => isListed(serviceView) && serviceView.toolSet,
      );
      if (isWhole && fresh.idlePatterns.length > 0) {
        this.logger.warn(
          { pool: this.name, patterns: fresh.idlePatterns },
          'Patterns in "tools" match no tool. Check their spelling.',
        );
      }
      return fresh;
    });
    const down = serviceViews.filter(({ state }) => state === "unavailable");
    return { serviceViews, catalog, unavailable: down.map(({ service }) => service.name) };
  }
}

async function notOffered(name: string, view: PoolView, blocked?: PoolTool): Promise<Error> {
  if (isLarge(view.catalog.tools.length * BYTES_PER_NAME)) await ownTurn();
  const error = unknownTool(name, view);
  return blocked ? new HiddenTool(error, blocked) : error;
}

function isListed({ state }: ServiceView): boolean {
  return state === "ready" || state === "unavailable";
}

async function viewsOnceReady(
  services: readonly Service[],
  requester: Requester,
  maxWaitMs: number,
): Promise<ServiceView[]> {
  const owned = services.map((service) => ({ service, session: service.ownSessionOf(requester) }));
  const waits = owned.map(async ({ service, session }) => service.ready(session));
  await within(maxWaitMs, Promise.all(waits));
  return owned.map(({ service, session }) => viewOfService(service, session));
}
