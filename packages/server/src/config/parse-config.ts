import { isObject, isSwitchedOff } from "@internal/helpers";
import { z } from "zod";
import type { PoolConfig } from "../catalog/pool-config.ts";
import { ConfigError } from "../core/config-error.ts";
import type { AgentConfig } from "../http/admission/workloads.ts";
import type { ServiceConfig } from "../sources/service-config.ts";
import { checkReferences } from "./check-references.ts";
import type { Problem } from "./problem.ts";
import { configSchema, type ParsedConfig } from "./schema.ts";
import { encryptionKeys } from "./sign-in-schema.ts";

export interface Config
  extends Pick<
    ParsedConfig,
    | "limits"
    | "allowedHosts"
    | "allowedOrigins"
    | "store"
    | "publicUrl"
    | "search"
    | "operators"
    | "hooks"
    | "audit"
    | "identify"
  > {
  /** The services that are in a pool, and not disabled. */
  readonly services: ReadonlyMap<string, ServiceConfig>;
  readonly pools: ReadonlyMap<string, PoolConfig>;
  readonly agents: ReadonlyMap<string, AgentConfig>;
}

export function parseConfig(input: unknown): Config {
  const { enabled, disabled } = setAsideDisabled(input);
  const parsed = configSchema.safeParse(enabled, { error: explainWrongType });
  if (!parsed.success) throw toError(parsed.error.issues.flatMap(toProblems));
  const problems = [...checkReferences(parsed.data, disabled)];
  if (problems.length > 0) throw toError(problems);

  const { mcpServers, servers, pools, agents, limits, allowedHosts, allowedOrigins, store } =
    parsed.data;
  const pooled = new Set(Object.values(pools).flatMap((pool) => pool.servers));
  return {
    services: new Map(
      Object.entries({ ...(mcpServers ?? servers), ...parsed.data.apis, ...parsed.data.functions })
        .filter(([name]) => pooled.has(name))
        .map(([name, service]) => [name, withKeys(service, parsed.data.encryptionKey)]),
    ),
    pools: new Map(Object.entries(pools)),
    agents: new Map(Object.entries(agents)),
    limits,
    allowedHosts,
    allowedOrigins,
    store,
    publicUrl: parsed.data.publicUrl,
    identify: parsed.data.identify,
    search: parsed.data.search,
    operators: parsed.data.operators,
    hooks: parsed.data.hooks,
    audit: parsed.data.audit,
  };
}

/** In the service's own config, so that a reload with other keys replaces the service. */
function withKeys(service: ServiceConfig, written: unknown): ServiceConfig {
  if (service.url === undefined || !service.signIn) return service;
  const { data: keys, error } = encryptionKeys.safeParse(written);
  if (error)
    throw toError(error.issues.map(({ message }) => ({ path: ["encryptionKey"], message })));
  return { ...service, signIn: { ...service.signIn, keys } };
}

/** A disabled service is not checked, so the variables that it reads need not be set. */
function setAsideDisabled(input: unknown): { enabled: unknown; disabled: string[] } {
  const disabled: string[] = [];
  if (!isObject(input)) return { enabled: input, disabled };
  const enabled = { ...input };
  for (const key of ["mcpServers", "servers", "apis"]) {
    const block = input[key];
    if (!isObject(block)) continue;
    const entries = Object.entries(block);
    for (const [name, entry] of entries) {
      if (isSwitchedOff(entry)) disabled.push(name);
    }
    enabled[key] = Object.fromEntries(entries.filter(([name]) => !disabled.includes(name)));
  }
  return { enabled, disabled };
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list, in [ ]",
  boolean: "true or false, without quotes",
  int: "a whole number",
  number: "a number, without quotes",
  object: "an object, in { }",
  record: "an object, in { }",
  string: "a string, in quotes",
};

function explainWrongType(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") {
    return `Write ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}.`;
  }
  if (issue.code !== "invalid_type") return undefined;
  const type = TYPE_NAMES[issue.expected] ?? issue.expected;
  return issue.input === undefined ? `This key is missing. Add it as ${type}.` : `Write ${type}.`;
}

function toProblems(issue: z.core.$ZodIssue): Problem[] {
  const { path, message } = issue;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], message }));
  }
  if (issue.code === "invalid_key") return issue.issues.map(({ message }) => ({ path, message }));
  return [{ path, message }];
}

function toError(problems: readonly Problem[]): ConfigError {
  return new ConfigError(
    problems.map(({ path, message }) => ({ path: z.core.toDotPath(path), message })),
  );
}
