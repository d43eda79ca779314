import type { Pool } from "../catalog/pool.ts";
import { clip, oneLine } from "../core/text.ts";

// Guidance goes into every model call, and clients refuse it past 64 KiB.
const MAX_GUIDANCE_BYTES = 60 * 1024;
const MAX_DESCRIPTION_BYTES = 200;
// Of services that have no description. Search finds the others all the same.
const MAX_BARE_NAMES = 40;

/**
 * What the model should know about a pool. All but the services' `advice` comes from the config
 * alone, since any change to it would cost every conversation its prompt cache.
 *
 * It names at most 40 services that have no `description`.
 */
export function writeGuidance(pool: Pool, usage: string, advice: readonly string[]): string {
  const sections = [
    `# Tool pool "${pool.name}"`,
    usage,
    writePolicy(pool),
    pool.config.instructions?.trim(),
    `Services:\n${serviceLines(pool).join("\n")}`,
    ...advice,
  ];
  return clip(sections.filter(Boolean).join("\n\n"), MAX_GUIDANCE_BYTES);
}

function writePolicy({ config }: Pool): string {
  return config.readOnly
    ? "This pool is read-only: every write is refused. If the user asks for a change, say that it cannot be made from here."
    : "Writes may wait for approval. Never repeat a denied one. Check before repeating one whose outcome is unknown.";
}

function serviceLines({ services }: Pool): string[] {
  const bareNames: string[] = [];
  const lines = services.flatMap(({ name, setup }) => {
    const description = clip(oneLine(setup.config.description ?? ""), MAX_DESCRIPTION_BYTES);
    if (description && description !== name) return `- ${name}: ${description}`;
    bareNames.push(name);
    return [];
  });
  const unnamed = bareNames.splice(MAX_BARE_NAMES).length;
  if (unnamed > 0) bareNames.push(`and ${unnamed} more`);
  return bareNames.length > 0 ? [...lines, `- ${bareNames.join(", ")}`] : lines;
}
