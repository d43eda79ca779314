import { defineChannel, GET, POST } from "eve/channels";
import type { Handler } from "./local-pool.ts";

export type SignInChannel = ReturnType<typeof defineChannel>;

/** The pages of a sign-in, which are all of the pool that anything outside the process can reach. */
export function signInChannel(basePath: string, handle: Handler | undefined): SignInChannel {
  if (!handle) {
    // eve does not build a channel that has no route.
    const nothing = GET(`${basePath}/sign-in`, async () => new Response(null, { status: 404 }));
    return defineChannel({ routes: [nothing] });
  }
  const page = (route: typeof GET | typeof POST, folder: string) =>
    route(`${basePath}/${folder}/:name`, async (request, { params }) => {
      // Built from the route, so that no spelling of a path leads anywhere else in the pool.
      const url = new URL(request.url);
      url.pathname = `${basePath}/${folder}/${encodeURIComponent(params.name ?? "")}`;
      const response = await handle(
        new Request(url, { method: request.method, headers: request.headers }),
      );
      // A config's faults are for the log, and not for whoever asks.
      return response.status === 503
        ? new Response("The pool could not start.", { status: 503 })
        : response;
    });
  return defineChannel({
    routes: [
      page(GET, "sign-in"),
      page(POST, "sign-in"),
      page(GET, "sign-in/callback"),
      page(GET, "sign-in/client"),
    ],
  });
}

/**
 * Sends a request for a link to the origin of eve's own callback, which is in its body. Without a
 * public URL, that is how the pool learns the app's port on loopback.
 */
export async function atAppOrigin(request: Request): Promise<Request> {
  const { pathname } = new URL(request.url);
  if (!/\/agent\/[^/]+\/sign-in$/.test(pathname)) return request;
  const body = await request.text();
  const { method, headers, signal } = request;
  return new Request(new URL(pathname, JSON.parse(body).returnUrl), {
    method,
    headers,
    signal,
    body,
  });
}
