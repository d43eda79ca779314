import {
  ConfigError,
  createPoolServer,
  type Logger,
  type PoolServer,
  type PoolServerConfig,
  type PoolServerOptions,
} from "@toolpool/server";
import { importRedis } from "@toolpool/server/optional";

export type Handler = (request: Request) => Promise<Response>;

const NOT_DURABLE =
  'This host keeps no state between processes, so it refuses writes unless "idempotentWrites" is false, and keeps no sign-ins, paged results or saved catalogs. Give the pool Redis, as "store": { "redis": "redis://…" }.';

const SEE_OUTPUT = 'To see what its program printed, run "npx toolpool doctor".';

/** Audit lines and warnings. The rest of what a server says would only crowd an app's log. */
const APP_LOGGER: Logger = {
  info(fields, msg) {
    if (msg === "call")
      console.info(JSON.stringify({ time: new Date(), name: "toolpool", ...fields, msg }));
  },
  warn(fields, message) {
    const hint = Object(fields).cause === "exited" ? ` ${SEE_OUTPUT}` : "";
    console.warn(`[toolpool] ${message}${hint} ${JSON.stringify(fields)}`);
  },
};

// Longer than any call.
const CLOSE_IN_DEV_AFTER_MS = 600_000;

/**
 * A pool server in this process. It starts with its first request, since `eve build` also loads the
 * mount file, without the variables that the config reads.
 */
export function localPool(configOf: () => PoolServerConfig, options: PoolServerOptions): Handler {
  let starting: Promise<PoolServer> | undefined;
  let reported: string | undefined;
  const warn = (message: string) =>
    options.logger ? options.logger.warn({}, message) : console.warn(`[toolpool] ${message}`);
  // `eve dev` makes a new pool at each edit, and tells the old one nothing. Its programs would run on.
  const closeIdle = () => {
    starting?.then((server) => server.close()).catch(() => {});
    starting = undefined;
  };
  let idle: NodeJS.Timeout | undefined;

  return async (request) => {
    if (process.env.EVE_DEV === "1") {
      idle = idle?.refresh() ?? setTimeout(closeIdle, CLOSE_IN_DEV_AFTER_MS).unref();
    }
    starting ??= start(configOf(), options, warn);
    try {
      return await (await starting).fetch(request);
    } catch (error) {
      if (!ConfigError.is(error)) throw error;
      starting = undefined;
      const message = `The pool could not start. ${error.message}`;
      if (message !== reported) warn(message);
      reported = message;
      return Response.json(
        { jsonrpc: "2.0", id: null, error: { code: -32603, message } },
        { status: 503 },
      );
    }
  };
}

async function start(
  config: PoolServerConfig,
  options: PoolServerOptions,
  warn: (message: string) => void,
): Promise<PoolServer> {
  const runsCode = Object.values(config.pools).some(({ code }) => code);
  const [sandbox, redis] = await Promise.all([
    runsCode ? import("@toolpool/sandbox") : undefined,
    config.store ? importRedis() : undefined,
  ]);
  const server = createPoolServer(config, {
    ...options,
    logger: options.logger ?? APP_LOGGER,
    onDemand: true,
    packages: { sandbox, redis },
  });
  if (options.ephemeral && !config.store) warn(NOT_DURABLE);
  return server;
}
