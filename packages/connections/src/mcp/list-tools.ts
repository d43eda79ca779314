import { isObject, type JsonObject } from "@internal/helpers";
import { DiscoveryError } from "@internal/mcp";
import type { McpClient, Route } from "./client.ts";
import { type Features, featuresIn } from "./features.ts";

const MAX_PAGES = 100;

export interface ListedTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject;
  readonly annotations: JsonObject | undefined;
  readonly hasOutputSchema: boolean;
}

export interface Listing {
  readonly tools: readonly ListedTool[];
  readonly features: Features;
  /** Each name that a pool pins, with its listed name: `null` while that is unknown, and `false` if it has none. */
  readonly pinned: JsonObject;
}

/** Every page of an endpoint's tools, within the route's time. One bad tool spoils no other. */
export async function listTools(client: McpClient, route: Route): Promise<Listing> {
  const deadline = Date.now() + route.timeoutMs;
  const tools = new Map<string, ListedTool>();
  const cursors = new Set<string>();
  let features: Features | undefined;
  let pinned: JsonObject = {};
  for (let params: JsonObject = {}; cursors.size < MAX_PAGES && Date.now() < deadline; ) {
    const page = await client(route, { method: "tools/list", params }).catch(
      (error): JsonObject => {
        // An empty cursor is a cursor, but some servers end their list with one, and then refuse it.
        const isRefused =
          DiscoveryError.is(error) && (error.code === "invalid_reply" || error.status === 400);
        if (params.cursor === "" && isRefused) return { tools: [] };
        throw error;
      },
    );
    features ??= featuresIn(page);
    pinned = { ...pinned, ...Object(Object(page._meta)["toolpool/pinned"]) };
    if (!Array.isArray(page.tools)) {
      throw new DiscoveryError("invalid_reply", 'The answer to "tools/list" has no list of tools.');
    }
    for (const tool of page.tools.flatMap(readTool)) tools.set(tool.name, tool);
    const cursor = page.nextCursor;
    if (typeof cursor !== "string" || cursors.has(cursor)) {
      return { tools: [...tools.values()], features, pinned };
    }
    cursors.add(cursor);
    params = { cursor };
  }
  throw new DiscoveryError(
    "reply_too_large",
    `The list of tools did not end within ${MAX_PAGES} pages and ${route.timeoutMs} ms. Put the endpoint behind a pool, whose list is short.`,
  );
}

function readTool(tool: unknown): ListedTool[] {
  if (!isObject(tool) || typeof tool.name !== "string" || tool.name === "") return [];
  const description = tool.description ?? tool.title;
  return [
    {
      name: tool.name,
      description: typeof description === "string" ? description : "",
      inputSchema: { ...(isObject(tool.inputSchema) && tool.inputSchema), type: "object" },
      annotations: isObject(tool.annotations) ? tool.annotations : undefined,
      hasOutputSchema: isObject(tool.outputSchema),
    },
  ];
}
