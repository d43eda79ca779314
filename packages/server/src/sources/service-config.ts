import type { JsonObject } from "@internal/helpers";
import type { PoolFunction } from "../core/pool-function.ts";
import type { PersonalAuth, ServiceAuth } from "./credentials/adapter-tokens.ts";

/**
 * Says which arguments of a tool only read: a JSON Schema, or a function that gives `true`.
 * - An unknown keyword or format, or a pattern that RE2 cannot run, stops the start.
 * - An argument that is left out counts as the tool's `default`. With none, one under `const`,
 *   `enum`, `pattern`, `not` or `$ref` must be given, unless this schema has a `default` for it.
 * - `pattern` takes only a string, `properties` an object and `items` a list, unless `type`
 *   differs.
 * - A call with a file, or with two keys that differ only in case, is no read.
 * - If `writes` names the tool, it is only a write. Under plain names, the read is `<tool>_read`.
 */
export type ReadWhen = JsonObject | ((args: JsonObject) => boolean);

/** What the config says of one tool. */
export interface OneToolSettings {
  /** Shown and searched in place of the service's own. */
  readonly description?: string | undefined;
  /** Requests that it serves. They are searched, and never shown. */
  readonly examples?: readonly string[] | undefined;
  /** A JMESPath expression for the part of its result that a model reads, unless the call has its own. */
  readonly select?: string | undefined;
  readonly readWhen?: ReadWhen | undefined;
}

export type ToolSettings = Readonly<Record<string, OneToolSettings>>;

/** What the layers above need of a service's config, whatever its kind. */
export interface ServiceSettings {
  readonly description: string | undefined;
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly toolSettings?: ToolSettings | undefined;
  readonly maxConcurrentCalls: number | undefined;
  readonly onDemand?: boolean | undefined;
  readonly idleMs?: number | undefined;
  /** Whether it keeps nothing for a caller, so that one session or program can serve everybody. */
  readonly shared?: boolean | undefined;
}

export interface SignInConfig {
  readonly per: "user" | "pool";
  readonly clientId?: string | undefined;
  readonly clientSecret?: string | undefined;
  readonly clientAuthMethod?: "client_secret_basic" | "client_secret_post" | undefined;
  readonly scopes: readonly string[];
  readonly issuer?: string | undefined;
  readonly resource?: string | false | undefined;
  readonly offlineAccess?: boolean | undefined;
  readonly authorizationParams?: Readonly<Record<string, string>> | undefined;
  readonly clientMetadataDocument: boolean;
  /** From `encryptionKey`, the newest first. */
  readonly keys: readonly string[];
}

export interface HttpServiceConfig extends ServiceSettings {
  readonly url: string;
  readonly type: string | undefined;
  readonly headers: Record<string, string>;
  readonly auth: ServiceAuth | PersonalAuth | undefined;
  readonly signIn: SignInConfig | undefined;
}

export interface StdioServiceConfig extends ServiceSettings {
  readonly url: undefined;
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string | undefined;
  readonly env: Record<string, string>;
}

export interface ApiConfig extends Omit<HttpServiceConfig, "url"> {
  /** The document, or its `http:`, `https:` or `file:` URL. */
  readonly openapi: string | JsonObject;
  readonly baseUrl: string | undefined;
  /** Where a credential may go: `baseUrl`, or else the origin that serves the document. */
  readonly url: string | undefined;
  readonly overrides: Pick<ServiceSettings, "reads" | "writes">;
}

export interface FunctionsConfig extends ServiceSettings {
  readonly url: undefined;
  readonly functions: Readonly<Record<string, PoolFunction>>;
}

export type McpServiceConfig = HttpServiceConfig | StdioServiceConfig;
export type ServiceConfig = McpServiceConfig | ApiConfig | FunctionsConfig;

/** What the layers above may know of a service, in place of its kind. */
export interface ServiceTraits {
  /** The key of the config under which it is written, for an error's path. */
  readonly block: "mcpServers" | "apis" | "functions";
  /** Whether its tools come from a document, so that only a call shows whether it is up. */
  readonly listsFromDocument: boolean;
  /** Whether its tools come with the app, and may change with it while the config stays the same. */
  readonly listsLocally: boolean;
  /** All of its settings that decide which tools write. */
  readonly classRules: unknown;
  /** Its `writes`, as they were written. */
  readonly writes: readonly string[];
}

export function traitsOf(settings: ServiceSettings): ServiceTraits {
  const config = settings as ServiceConfig;
  const { reads, writes } = "overrides" in config ? config.overrides : config;
  const readWhens = Object.entries(config.toolSettings ?? {}).flatMap(([tool, { readWhen }]) =>
    readWhen ? [[tool, readWhen]] : [],
  );
  const rules = { classRules: [reads, writes, readWhens], writes };
  if ("openapi" in config) {
    const isFetched = typeof config.openapi === "string" && /^https?:/.test(config.openapi);
    return { block: "apis", listsFromDocument: true, listsLocally: !isFetched, ...rules };
  }
  const listsLocally = "functions" in config;
  const block = listsLocally ? "functions" : "mcpServers";
  return { block, listsFromDocument: false, listsLocally, ...rules };
}

/**
 * Where a service's calls go, as far as its config shows: enough to tell staging from production.
 * It stays the same when a URL's credential is rotated, or the app is deployed to another folder.
 */
export function locationOf(settings: ServiceSettings): string[] {
  const config = settings as ServiceConfig;
  if (!("command" in config)) return config.url === undefined ? [] : [placeOf(config.url)];
  const urls = Object.values(config.env).filter((value) => URL.parse(value)?.host);
  return [config.command, ...config.args, ...urls].map(placeOf);
}

function placeOf(text: string): string {
  const url = URL.parse(text);
  return url?.host ? url.host + url.pathname : text.replaceAll(`${process.cwd()}/`, "");
}
