import type { Catalog } from "../../catalog/catalog.ts";
import { isSignIn } from "../../catalog/tool-filter.ts";
import { clip } from "../../core/text.ts";
import type { Service, ServiceView } from "../../services/service.ts";

const MAX_LIST_BYTES = 2000;
const HEADINGS = {
  starting: "Still starting. To wait for one, search with its name as server",
  unavailable: "Not answering now",
  needsSignIn: "Not searched until the user signs in. For that, call the read",
  needsPerson: "Not searched, as this request names no person",
  withheld: "Some tools are withheld until the pool's operator reviews them, in",
};

type Absence = keyof typeof HEADINGS;

interface Absences {
  /** For the model. */
  readonly lines: readonly string[];
  /** The services' names, for a program. */
  readonly names: Partial<Record<Absence, string[]>>;
}

/** Why a search may lack these services' tools. It changes, so the guidance cannot say it. */
export function absencesOf(serviceViews: readonly ServiceView[], catalog: Catalog): Absences {
  const absent = Map.groupBy(serviceViews, (serviceView) => absenceOf(serviceView, catalog));
  const lines: string[] = [];
  const names: Absences["names"] = {};
  for (const why of Object.keys(HEADINGS) as Absence[]) {
    const services = absent.get(why)?.map(({ service }) => service);
    if (!services) continue;
    names[why] = services.map(({ name }) => name);
    const shown = why === "needsSignIn" ? signInTools(services, catalog) : services.map(withCause);
    lines.push(`${HEADINGS[why]}: ${listed(shown)}`);
  }
  return { lines, names };
}

export function listed(names: readonly string[]): string {
  return clip(names.join(", "), MAX_LIST_BYTES);
}

function absenceOf(serviceView: ServiceView, catalog: Catalog): Absence | undefined {
  const { service, state, starting, toolSet } = serviceView;
  if (state === "unavailable") return starting ? "starting" : "unavailable";
  if (state === "needs_sign_in") return "needsSignIn";
  if (state === "needs_person") return "needsPerson";
  return toolSet?.withheld.length && catalog.counts.get(service)?.withheld ? "withheld" : undefined;
}

function withCause({ name, lister }: Service): string {
  const cannotStart = lister?.failure?.kind === "cannot_start";
  return cannotStart ? `${name} (its program cannot be started here)` : name;
}

function signInTools(services: readonly Service[], { tools }: Catalog): string[] {
  return tools
    .filter((tool) => isSignIn(tool) && services.includes(tool.service))
    .map(({ definition }) => definition.name);
}
