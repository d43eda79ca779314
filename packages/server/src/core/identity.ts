import manifest from "../../package.json" with { type: "json" };

/** How the pool server introduces itself, to agents and to services. */
export const IDENTITY = { name: "toolpool", version: manifest.version };
