import { isObject, type KnownSecrets, redactJson } from "@internal/helpers";
import { inSlices } from "../../core/event-loop.ts";

/** A listing without the secrets that its descriptions and schemas quote. */
export async function redactTools(
  tools: readonly unknown[],
  secrets: KnownSecrets,
): Promise<readonly unknown[]> {
  if (secrets.isEmpty) return tools;
  const safeTools: unknown[] = [];
  await inSlices(tools, (tool) => {
    const safe = redactJson(tool, secrets);
    dropRedactedDefaults(safe, tool);
    safeTools.push(safe);
  });
  return safeTools;
}

/** A host fills defaults in, and would send `[redacted]` where the service would use its own key. */
function dropRedactedDefaults(safe: unknown, listed: unknown, parentKey = ""): void {
  if (safe === listed || typeof safe !== "object" || typeof listed !== "object") return;
  for (const [key, child] of Object.entries(safe ?? {})) {
    const before: unknown = Reflect.get(listed ?? {}, key);
    const isDefault = key === "default" && parentKey !== "properties";
    if (isDefault && child !== before && isObject(safe)) delete safe.default;
    else dropRedactedDefaults(child, before, key);
  }
}
