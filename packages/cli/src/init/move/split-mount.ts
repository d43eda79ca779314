import { CONFIG_KEYS, DEFAULT_AGENT, DEFAULT_POOL, HOST_KEYS, POOL_KEYS } from "@internal/helpers";
import type { TokenHashes } from "../../token.ts";
import { cannotMove, type Mount, type Option, type Piece } from "./read-mount.ts";
import { declaredBy, fromRoot, isData, neededBy, nodesIn } from "./syntax.ts";

/** A one-file pool as two sources: the server's config, and what stays in the app. */
export interface Split {
  readonly stateDir: string;
  /** Whether the config is only data, with no code or comment. */
  readonly isData: boolean;
  readonly notes: string[];
  configText(servers: readonly string[], hashes: TokenHashes): string;
  mountText(needsPeople: boolean): string;
}

/** Options that a server's config has no place for, and that must not be dropped in silence. */
const IMMOVABLE: Record<string, string> = {
  lock: "Save the lock as toolpool.lock.json in this folder, where the server reads it, and remove the option.",
  logger: "The server writes its log and audit lines to stdout. Remove the option.",
};
const NOTES: Record<string, string> = {
  publicUrl: '"publicUrl" must now be where a browser reaches the server.',
  identify: `"identify" now gets the server's requests, which have the app's cookies only on the same host.`,
  basePath: '"basePath" is gone: the server has its sign-in pages at its root.',
  ephemeral: '"ephemeral" is gone: the server keeps its state on its disk, or in its "store".',
};

/** Undefined if the mount has no services of its own: they are on a server, or in a config. */
export function splitMount(mount: Mount): Split | undefined {
  const { file, options, statements } = mount;
  const among = (keys: readonly string[]) => options.filter(({ name }) => keys.includes(name));
  const [config, settings, host] = [among(CONFIG_KEYS), among(POOL_KEYS), among(HOST_KEYS)];
  if (config.length === 0 || among(["config"]).length > 0) return undefined;
  for (const [name, fix] of Object.entries(IMMOVABLE)) {
    if (among([name]).length > 0) throw cannotMove(file, `has "${name}"`, fix);
  }
  const pool = JSON.stringify(stringOf(mount, "pool") ?? DEFAULT_POOL);
  const agent = JSON.stringify(stringOf(mount, "agent") ?? DEFAULT_AGENT);
  const moving = [...config, ...settings];
  const staying = options.filter((one) => !moving.includes(one) && !host.includes(one));

  // A statement that declares nothing is there for its effect, which either side may rely on.
  const effects = statements.filter((one) => declaredBy(one).length === 0);
  const moved = neededBy([...moving, ...effects], statements);
  const unmoved = statements.filter((one) => !moved.includes(one));
  const kept = neededBy([...staying, ...effects, ...unmoved], statements).concat(
    moved.filter((one) => declaredBy(one).includes(mount.factory)),
  );
  refuseOwnLocation(file, [...moving, ...moved]);
  const shared = moved
    .filter((one) => kept.includes(one) && one.node.type !== "ImportDeclaration")
    .flatMap(declaredBy);

  return {
    stateDir: stringOf(mount, "stateDir") ?? ".eve/toolpool",
    isData: !mount.hasComments && moving.every(isData),
    notes: [
      ...options.flatMap(({ name }) => NOTES[name] ?? []),
      ...(shared.length > 0
        ? [`The app and the server each have their own ${shared.join(", ")}.`]
        : []),
    ],
    configText: (servers, hashes) => `import type { PoolServerConfig } from "@toolpool/server";
${moved
  .map((one) => fromRoot(one, file))
  .join("")
  .replace(/^\n/, "")}

export default {
  version: 1,${linesOf(config)}
  pools: {
    ${pool}: {
      servers: ${JSON.stringify(servers)},
      agents: [${agent}],${linesOf(settings, "    ")}
    },
  },
  agents: { ${agent}: { tokenSha256: ["${hashes.agent}"], users: true } },
  operators: { tokenSha256: ["${hashes.operator}"] },
} satisfies PoolServerConfig;
`,
    mountText: (needsPeople) =>
      [
        ...statements.filter((one) => kept.includes(one)).map(({ text }) => text),
        mount.opening,
        among(["pool"]).length > 0 ? "" : `\n  pool: ${pool},`,
        needsPeople && among(["asUser"]).length === 0 ? "\n  asUser: true," : "",
        linesOf(staying),
        mount.closing.replace(/^ *(?=\})/, "\n"),
      ]
        .join("")
        .trimStart(),
  };
}

function stringOf({ file, options }: Mount, name: string): string | undefined {
  const { node } = options.findLast((one) => one.name === name) ?? {};
  if (!node) return undefined;
  if (node.type === "ObjectProperty" && node.value.type === "StringLiteral")
    return node.value.value;
  throw cannotMove(file, `works out its "${name}"`, "Write that option as a plain string.");
}

/** Code that finds files from its own place would find others from the config's. */
function refuseOwnLocation(file: string, pieces: readonly Piece[]): void {
  const found = pieces
    .flatMap(({ node }) => nodesIn(node))
    .some(
      (node) =>
        node.type === "MetaProperty" ||
        (node.type === "ImportExpression" && !/^[\w@]/.test(Object(node.source).value ?? "")),
    );
  if (!found) return;
  throw cannotMove(
    file,
    "uses import.meta, or import() with a path",
    "Put that code in a module of its own, and import it at the top.",
  );
}

function linesOf(options: readonly Option[], indent = ""): string {
  return options
    .map(({ text }) => text.replace(/^ *(?!\n)(?=\S)/, "\n  "))
    .map((text) =>
      // In a template literal, more spaces would change the value.
      text.includes("`") ? text : text.replaceAll(/\n(?=.)/g, `\n${indent}`),
    )
    .join("");
}
