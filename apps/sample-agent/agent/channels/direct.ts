import { defineChannel, POST } from "eve/channels";
import { routeAuth } from "eve/channels/auth";
import { directSpaceId, signIn } from "../lib/accounts.ts";

/** Direct messages. Slack, Teams and eve's other chat channels report the same kind of space. */
export default defineChannel({
  state: { spaceId: "" },
  space: ({ state }) => ({ id: state.spaceId, type: "direct" }),
  routes: [
    POST<{ spaceId: string }>("/eve/v1/direct/messages", async (request, { from }) => {
      const caller = await routeAuth(request, signIn);
      if (caller instanceof Response) return caller;
      const spaceId = directSpaceId(caller);
      const delivery = await from(spaceId).send(await request.text(), {
        auth: caller,
        state: { spaceId },
      });
      return Response.json(delivery, { status: 202 });
    }),
  ],
});
