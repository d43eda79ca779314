import { z } from "zod";
import { agentSchema } from "./agent-schema.ts";
import { expanded } from "./environment.ts";
import { ownObject, pastedObject } from "./keys.ts";
import { globs, serviceSchema } from "./service-schema.ts";

const MiB = 1024 ** 2;
const MAX_POOL_INSTRUCTIONS_BYTES = 16 * 1024;

export const MAX_JSON_DEPTH = 1024;

const count = z.int().positive();
// eve gives up on a silent call after five minutes.
const milliseconds = count.max(300_000);

const services = z.record(
  z.string().regex(/^[^\p{C}]{1,100}$/u, "Name the service with 1 to 100 printable characters."),
  serviceSchema,
);

const pool = ownObject({
  servers: z.array(z.string()).min(1, "Name at least one of the services."),
  agents: z.array(z.string()),
  surface: z.enum(["meta", "native"]).default("meta"),
  code: z.literal([false, "read", "write"]).default(false),
  readOnly: z.boolean().default(false),
  names: z.enum(["qualified", "plain"]).default("qualified"),
  tools: ownObject({ allow: globs.optional(), block: globs.optional() }).default({}),
  maxNativeTools: count.optional(),
  instructions: expanded
    .refine(
      (text) => Buffer.byteLength(text) <= MAX_POOL_INSTRUCTIONS_BYTES,
      `Shorten this to ${MAX_POOL_INSTRUCTIONS_BYTES} bytes: it is sent with every model call.`,
    )
    .optional(),
});

const limits = ownObject({
  maxRequestBytes: count.default(4 * MiB),
  maxJsonDepth: count.min(16).max(MAX_JSON_DEPTH).default(256),
  maxServiceReplyBytes: count.max(256 * MiB).default(32 * MiB),
  maxServiceTools: count.default(50_000),
  maxNativeTools: count.default(1000),
  catalogWaitMs: milliseconds.default(5000),
  catalogLoadMs: milliseconds.default(60_000),
  catalogRefreshMs: count.max(86_400_000).default(300_000),
  callTimeoutMs: milliseconds.default(240_000),
  maxConcurrentCalls: count.default(64),
  maxQueuedCalls: z.int().min(0).default(1024),
  queueWaitMs: milliseconds.default(30_000),
  breakerFailures: count.default(5),
  breakerPauseMs: milliseconds.default(2000),
  requestsPerMinute: count.optional(),
  drainMs: milliseconds.default(25_000),
  maxResultBytes: count.min(1000).default(24_000),
  maxStoredBytes: count.default(256 * MiB),
  resultTtlMs: count.default(3_600_000),
  writeKeyTtlMs: count.min(600_000).default(86_400_000),
  programTimeoutMs: milliseconds.default(30_000),
  programMemoryBytes: count
    .min(16 * MiB)
    .max(1024 * MiB)
    .default(64 * MiB),
  maxProgramCalls: count.default(256),
  maxConcurrentPrograms: count.default(8),
});

const hostname = expanded.pipe(
  z
    .string()
    .toLowerCase()
    .regex(/^(?:[\w.-]+|\[[\da-f:.]+\])$/, "Write a host name alone, with no scheme or port."),
);

const origin = expanded
  .pipe(z.url({ protocol: /^https?$/, error: "Write an origin, such as https://app.example.com." }))
  .transform((url) => new URL(url).origin);

const store = ownObject({
  redis: expanded.pipe(
    z.url({ protocol: /^rediss?$/, error: "Write a redis:// or rediss:// URL." }),
  ),
  prefix: expanded.optional(),
});

export const configSchema = pastedObject({
  version: z.literal(1, "This release reads config version 1. Upgrade toolpool.").optional(),
  mcpServers: services.optional(),
  /** VS Code's spelling of `mcpServers`. */
  servers: services.optional(),
  pools: z.record(
    z.string().regex(/^[a-z0-9_-]+$/, 'Name the pool with a-z, 0-9, "_" and "-" only.'),
    pool,
  ),
  agents: z.record(z.string().min(1), agentSchema),
  limits: limits.prefault({}),
  allowedHosts: z.array(hostname).optional(),
  allowedOrigins: z.array(origin).default([]),
  store: store.optional(),
});

export type PoolServerConfig = z.input<typeof configSchema>;
export type ParsedConfig = z.output<typeof configSchema>;
export type PoolConfig = z.output<typeof pool>;
export type Limits = z.output<typeof limits>;
