import type { Section } from "@internal/probe";
import type { Surface } from "./schema.ts";

const connection = (pool: string) => `a pool with ${pool}, through poolConnection`;

/** Each set-up's short name, and what an author writes to get it. */
export const SET_UPS: Record<Surface, { readonly name: string; readonly is: string }> = {
  direct: { name: "eve alone", is: "no pool, and one of eve's own connections for each service" },
  "direct+code": {
    name: "eve + code mode",
    is: `no pool, and eve's workflow({ mode: "execute", tools: true })`,
  },
  "direct+offload": {
    name: "eve + offload",
    is: "no pool, toolCall: { toModelOutput: offloadContent() } on each connection, and the bash tool",
  },
  "direct+offload+code": {
    name: "eve + offload + code",
    is: "no pool, offloadContent() on each connection, and eve's workflow tool in place of bash",
  },
  tools: {
    name: "default pool",
    is: `a pool with "surface": "meta", which is the default, through poolTools and poolSuggestions, as toolpool init sets it up`,
  },
  meta: { name: "meta connection", is: connection(`"surface": "meta"`) },
  "meta+code": { name: "meta + code", is: connection(`"surface": "meta" and "code": "read"`) },
  native: { name: "native connection", is: connection(`"surface": "native"`) },
  "native+code": {
    name: "native + code",
    is: connection(`"surface": "native" and "code": "read"`),
  },
};

export function namesSection(surfaces: readonly Surface[]): Section {
  return {
    title: "The set-ups",
    text: "In brackets is each one's name in --surfaces, in report.json and in the checks.",
    table: {
      head: ["Name", "Has"],
      rows: surfaces.map((surface) => [
        `${SET_UPS[surface].name} (${surface})`,
        SET_UPS[surface].is,
      ]),
    },
  };
}
