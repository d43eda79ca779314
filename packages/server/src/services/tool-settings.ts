import { closest } from "@internal/helpers/closest";
import { restrictionTest } from "../core/tool-names.ts";
import { type OneToolSettings, type ServiceSettings, traitsOf } from "../sources/service-config.ts";
import { originalNamesOf, type ServiceTool, type ToolSet } from "./tool-set.ts";

/** A tool's settings. It has no `readWhen` if `writes` names it: that outranks all that would make a read. */
export function settingsOf(
  tool: ServiceTool,
  service: string,
  settings: ServiceSettings,
): OneToolSettings | undefined {
  const key = keyOf(tool, settings);
  const own = key === undefined ? undefined : settings.toolSettings?.[key];
  if (!own?.readWhen) return own;
  const isWrite = traitsOf(settings).writes.some((one) =>
    restrictionTest(one, service)(originalNamesOf(tool), true),
  );
  return isWrite ? { ...own, readWhen: undefined } : own;
}

/** What the operator should know of the `toolSettings` that do nothing. */
export function toolSettingWarnings(
  { tools, withheld }: ToolSet,
  service: string,
  settings: ServiceSettings,
): string[] {
  return Object.entries(settings.toolSettings ?? {}).flatMap(([key, { readWhen }]) => {
    const all = [...tools.values(), ...withheld];
    const tool = all.find((one) => originalNamesOf(one).includes(key));
    if (!tool) {
      const names = all.map(({ definition }) => definition.name);
      const [meant] = closest(key.split("__").at(-1) ?? key, names, 2);
      const fix = meant ? `Did you mean "${meant}"?` : "Use the tool's name at its service.";
      return `"toolSettings" has "${key}", which names no tool. ${fix}`;
    }
    const used = keyOf(tool, settings);
    if (used !== key) return `"toolSettings" has "${key}" and "${used}" for one tool. Join them.`;
    if (!readWhen || settingsOf(tool, service, settings)?.readWhen) return [];
    return `"writes" names "${key}", so its "readWhen" is not used. Remove one of the two.`;
  });
}

function keyOf(tool: ServiceTool, { toolSettings = {} }: ServiceSettings): string | undefined {
  return originalNamesOf(tool).find((name) => Object.hasOwn(toolSettings, name));
}
