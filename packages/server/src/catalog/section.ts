import { type JsonObject, lenientBody, modelSchema, schemaMapper } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { inSlices } from "../core/event-loop.ts";
import { Memo } from "../core/memo.ts";
import type { Service, ServiceView } from "../services/service.ts";
import type { ServiceTool } from "../services/tool-set.ts";
import { traitsOf } from "../sources/service-config.ts";
import { type Naming, publishNames, type ToolIdentity } from "./names.ts";
import type { PoolConfig } from "./pool-config.ts";
import { formsOf } from "./read-when.ts";

export interface PoolTool {
  readonly service: Service;
  readonly source: ServiceTool;
  /** The service's definition, under the published name, with hints that agree with its class. */
  readonly definition: Tool;
  /** Whether a lock keeps it from use. */
  readonly isWithheld: boolean;
}

/**
 * The tools of one service under their published names, before any pool's filter. All pools and
 * people who are listed the same tools share one, so keep what is costly to build beside it.
 * Services whose names are alike enough for their tools' names to clash share a section.
 */
export class Section {
  readonly #tools: PoolTool[] = [];
  readonly #byName = new Map<string, PoolTool>();
  #unnamed: Iterable<PoolTool | undefined>;

  constructor(serviceViews: readonly ServiceView[], naming: Naming) {
    this.#unnamed = namedTools(serviceViews, naming);
  }

  get tools(): readonly PoolTool[] {
    this.#finish();
    return this.#tools;
  }

  get byName(): ReadonlyMap<string, PoolTool> {
    this.#finish();
    return this.#byName;
  }

  /** Names the tools while other work goes on. Without this, their first use names them at once. */
  prepare(): Promise<void> {
    return inSlices(this.#unnamed, (tool) => this.#add(tool));
  }

  #finish(): void {
    for (const tool of this.#unnamed) this.#add(tool);
    this.#unnamed = [];
  }

  #add(tool: PoolTool | undefined): void {
    if (!tool) return;
    this.#tools.push(tool);
    this.#byName.set(tool.definition.name, tool);
  }
}

const sections = new Memo<Section>();
const publishedForms = new WeakMap<ServiceTool, readonly PoolTool[]>();

export function sectionOf(serviceViews: readonly ServiceView[], naming: Naming): Section {
  const keys: object[] = [naming];
  for (const { toolSet } of serviceViews) if (toolSet) keys.push(toolSet);
  return sections.get(keys, () => new Section(serviceViews, naming));
}

/** `undefined` is a place to pause. */
function* namedTools(
  serviceViews: readonly ServiceView[],
  naming: Naming,
): Generator<PoolTool | undefined> {
  const offered: (ToolIdentity & Omit<PoolTool, "definition">)[] = [];
  for (const { service, toolSet } of serviceViews) {
    for (const listed of [...(toolSet?.tools.values() ?? []), ...(toolSet?.withheld ?? [])]) {
      const tool = listed.definition.name;
      const isWithheld = !toolSet?.tools.has(tool);
      for (const source of formsOf(listed, service.name, service.setup.config)) {
        const identity = { server: service.name, tool, readOnly: source.access === "read" };
        offered.push({ ...identity, isReadForm: !!source.takes, service, source, isWithheld });
      }
      yield undefined;
    }
  }
  // A read form comes last, so that it never takes the name of a listed tool.
  const ordered = offered.toSorted((a, b) => Number(a.isReadForm) - Number(b.isReadForm));
  for (const named of publishNames(ordered, naming)) {
    yield named && poolToolOf(...named);
  }
}

/** Sections that share a service's tool share its published form, and so its signature and its JSON. */
function poolToolOf(
  name: string,
  { service, source, isWithheld }: Omit<PoolTool, "definition">,
): PoolTool {
  const forms = publishedForms.get(source) ?? [];
  const known = forms.find(
    (form) => form.definition.name === name && form.isWithheld === isWithheld,
  );
  if (known) return known;
  const tool = { service, source, definition: publishedAs(name, source), isWithheld };
  // A spread would leave spare room in each tool's list.
  publishedForms.set(source, forms.concat(tool));
  return tool;
}

/** The service's own `destructiveHint` stays in `source`, for a lock to pin. */
function publishedAs(name: string, { definition, access }: ServiceTool): Tool {
  const { annotations } = definition;
  if (access === "write" || !annotations?.destructiveHint) return { ...definition, name };
  return { ...definition, name, annotations: { ...annotations, destructiveHint: false } };
}

// These are worked out from the service's definition, which stays as a lock has pinned it.
const checked = new Memo<Tool>();
const listed = new Memo<Tool>();
const lenient = schemaMapper(lenientBody);

/** The definition that a call's arguments are checked against. An API judges more of its body. */
export function checkedForm({ definition, service }: PoolTool): Tool {
  const { properties, $defs } = definition.inputSchema;
  if (!properties?.body || !traitsOf(service.setup.config).listsFromDocument) return definition;
  return checked.get([definition], () => {
    const inputSchema = {
      ...definition.inputSchema,
      ...lenient<JsonObject>($defs ? { $defs } : {}),
      properties: { ...properties, body: lenient(properties.body as never) },
    };
    return { ...definition, inputSchema };
  });
}

/** The definition as it stands in a model's list of tools. */
export function listedForm(tool: PoolTool, pool: PoolConfig): Tool {
  const outputSchema = promisedOutput(tool, pool);
  return listed.get([tool.definition, ...(outputSchema ? [outputSchema] : [])], () => {
    const { outputSchema: _given, ...definition } = tool.definition;
    const inputSchema = modelSchema(checkedForm(tool).inputSchema) as Tool["inputSchema"];
    return { ...definition, inputSchema, ...(outputSchema && { outputSchema }) };
  });
}

/** A client rejects a result that its listed schema does not fit, as a narrowed or paged one would not. */
export function promisedOutput(
  { definition, source }: PoolTool,
  { surface }: PoolConfig,
): Tool["outputSchema"] {
  return surface === "native" && !source.settings?.select ? definition.outputSchema : undefined;
}
