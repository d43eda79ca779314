import { clip, oneLine } from "../core/text.ts";
import type { Pool } from "../pool/pool.ts";
import type { Surface } from "./surface.ts";

// Guidance goes into every model call, and clients refuse it past 64 KiB.
const MAX_GUIDANCE_BYTES = 60 * 1024;
const MAX_DESCRIPTION_BYTES = 200;
const MAX_BYTES_FROM_ONE_SERVICE = 4096;
const MAX_BYTES_FROM_ALL_SERVICES = 16 * 1024;
const MIN_USEFUL_BYTES = 256;

/** What the model should know about a pool: its write policy, its services and their advice. */
export function writeGuidance(pool: Pool, surface: Surface): string {
  const sections = [
    `# Tool pool "${pool.name}"`,
    surface.usage,
    writePolicy(pool),
    pool.config.instructions?.trim(),
    `Services:\n${serviceLines(pool).join("\n")}`,
    ...serviceAdvice(pool),
  ];
  return clip(sections.filter(Boolean).join("\n\n"), MAX_GUIDANCE_BYTES);
}

function writePolicy({ config }: Pool): string {
  return config.readOnly
    ? "This pool is read-only: every write is refused. If the user asks for a change, say that it cannot be made from here."
    : "Writes are allowed, and one may wait for a person's approval. Do not repeat a write that was denied, and check before you repeat one whose outcome is unknown.";
}

function serviceLines(pool: Pool): string[] {
  const toolsOf = Map.groupBy(pool.catalog().tools, (tool) => tool.service);
  const withheldOf = Map.groupBy(pool.catalog().withheld, (tool) => tool.service);
  return pool.services.map((service) => {
    const withheld = withheldOf.get(service)?.length;
    const tools = toolsOf.get(service) ?? [];
    const writes = tools.filter(({ source }) => !source.readOnly).length;
    const state = service.isAvailable
      ? `${counted(tools.length - writes, "read")}, ${counted(writes, "write")}`
      : "unavailable when this was written";
    const about = clip(oneLine(service.setup.config.description ?? ""), MAX_DESCRIPTION_BYTES);
    return `- ${service.name} (${state}${withheld ? `, ${withheld} withheld until reviewed` : ""})${about && `: ${about}`}`;
  });
}

/** Quoted line by line, so that a service cannot pass its words off as the pool's. */
function serviceAdvice({ services }: Pool): string[] {
  const advisers = services.filter(({ catalog }) => catalog?.instructions?.trim());
  const share = Math.max(MIN_USEFUL_BYTES, MAX_BYTES_FROM_ALL_SERVICES / advisers.length);
  const maxBytes = Math.floor(Math.min(MAX_BYTES_FROM_ONE_SERVICE, share));
  return advisers.slice(0, MAX_BYTES_FROM_ALL_SERVICES / maxBytes).map(({ name, catalog }) => {
    const lines = (catalog?.instructions ?? "").trim().split(/\r\n|[\n-\r\u0085\u2028\u2029]/);
    const quote = clip(lines.map((line) => `> ${line}`).join("\n"), maxBytes);
    return `The service "${name}" says of its own tools:\n${quote}`;
  });
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
