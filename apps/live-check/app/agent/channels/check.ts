import type { PoolServer } from "@toolpool/server";
import { defineChannel, POST } from "eve/channels";
import { routeAuth } from "eve/channels/auth";
import { runControls } from "../lib/controls.ts";
import { POOL_ENDPOINT, poolFor, production } from "../lib/pool.ts";
import { keyHolder } from "../lib/settings.ts";

let pool: PoolServer | undefined;

/** The pool lives in the app, so that one deployment has both ends. */
export default defineChannel({
  routes: [
    POST("/eve/v1/check/pool", async (request) => {
      // Made within a request, since only a request has an OIDC token for Connect.
      pool ??= poolFor({ vercel: production() });
      const { method, headers, body } = request;
      return pool.fetch(new Request(POOL_ENDPOINT, { method, headers, body, duplex: "half" }));
    }),
    POST("/eve/v1/check/controls", async (request) => {
      const caller = await routeAuth(request, [keyHolder]);
      return caller instanceof Response ? caller : Response.json(await runControls());
    }),
  ],
});
