import { z } from "zod";
import type { Hooks } from "../call/hooks.ts";
import { LIMITS } from "../core/limits.ts";
import type { Identify } from "../sign-in/pages/browser.ts";
import type { EmbeddingSettings } from "../surface/search/embeddings.ts";
import { agentSchema, operatorsSchema } from "./agent-schema.ts";
import { apiSchema } from "./api-schema.ts";
import { expanded } from "./environment.ts";
import { functionsSchema } from "./functions-schema.ts";
import { ownObject, pastedObject } from "./keys.ts";
import { globs, serviceSchema } from "./service-schema.ts";
import { encryptionKey, origin, publicUrl } from "./sign-in-schema.ts";

const MAX_POOL_INSTRUCTIONS_BYTES = 16 * 1024;
// Hosts put up to 64 tools in a model's list, and the pool has some of its own.
const MAX_PINNED = 50;

const serviceName = z
  .string()
  .regex(/^[^\p{C}]{1,100}$/u, "Name the service with 1 to 100 printable characters.");
const services = z.record(serviceName, serviceSchema);

const pool = ownObject({
  servers: z.array(z.string()).min(1, "Name at least one of the services."),
  agents: z.array(z.string()),
  surface: z.enum(["meta", "native"]).default("meta"),
  code: z.literal([false, "read", "write"]).default(false),
  readOnly: z.boolean().default(false),
  names: z.enum(["qualified", "plain"]).default("qualified"),
  tools: ownObject({ allow: globs.optional(), block: globs.optional() }).default({}),
  pinned: z
    .array(z.string().min(1))
    .max(MAX_PINNED, `Pin at most ${MAX_PINNED} tools: each is sent with every model call.`)
    .optional(),
  maxNativeTools: z.int().positive().optional(),
  compactResults: z.boolean().default(true),
  instructions: expanded
    .refine(
      (text) => Buffer.byteLength(text) <= MAX_POOL_INSTRUCTIONS_BYTES,
      `Shorten this to ${MAX_POOL_INSTRUCTIONS_BYTES} bytes: it is sent with every model call.`,
    )
    .optional(),
});

const hostname = expanded.pipe(
  z
    .string()
    .toLowerCase()
    .regex(/^(?:[\w.-]+|\[[\da-f:.]+\])$/, "Write a host name alone, with no scheme or port."),
);

const store = ownObject({
  redis: expanded.pipe(
    z.url({ protocol: /^rediss?$/, error: "Write a redis:// or rediss:// URL." }),
  ),
  prefix: expanded.optional(),
});

const search = ownObject({
  embeddingModel: z.custom<EmbeddingSettings["embeddingModel"]>(
    (model) => (typeof model === "string" ? model !== "" : "doEmbed" in Object(model)),
    "Give an AI SDK embedding model, or its id at the AI Gateway.",
  ),
  timeoutMs: z.int().positive().max(240_000).default(1000),
});

const hook = <Name extends keyof Hooks>() =>
  z
    .custom<NonNullable<Hooks[Name]>>(
      (given) => typeof given === "function",
      "Give a function. That needs toolpool.config.ts, and not JSON.",
    )
    .optional();

export const configSchema = pastedObject({
  version: z.literal(1, "This release reads config version 1. Upgrade toolpool.").optional(),
  mcpServers: services.optional(),
  /** VS Code's spelling of `mcpServers`. */
  servers: services.optional(),
  apis: z.record(serviceName, apiSchema).optional(),
  functions: z.record(serviceName, functionsSchema).optional(),
  pools: z.record(
    z.string().regex(/^[a-z0-9_-]+$/, 'Name the pool with a-z, 0-9, "_" and "-" only.'),
    pool,
  ),
  agents: z.record(z.string().min(1), agentSchema),
  operators: operatorsSchema.optional(),
  limits: ownObject(LIMITS).prefault({}),
  allowedHosts: z.array(hostname).optional(),
  allowedOrigins: z.array(origin).default([]),
  store: store.optional(),
  publicUrl: publicUrl.optional(),
  encryptionKey: encryptionKey.optional(),
  identify: z
    .custom<Identify>(
      (value) => typeof value === "function",
      "Give a function, in a .ts config, that takes a request and says who sent it.",
    )
    .optional(),
  search: search.optional(),
  hooks: ownObject({ beforeCall: hook<"beforeCall">(), afterCall: hook<"afterCall">() }).optional(),
  audit: ownObject({ arguments: z.boolean().optional() }).optional(),
});

export type PoolServerConfig = z.input<typeof configSchema>;
export type ParsedConfig = z.output<typeof configSchema>;
