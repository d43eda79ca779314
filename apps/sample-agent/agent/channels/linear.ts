import { connectToken } from "@toolpool/auth-connect";
import { linearChannel } from "eve/channels/linear";
import { isFromConnect } from "../lib/connect.ts";

const app = connectToken({ connector: { production: "linear/support" } });

export default linearChannel({
  credentials: {
    accessToken: async () => (await app.getToken()).token,
    // With a verifier of our own, eve no longer checks the event's age.
    webhookVerifier: async (request, body) =>
      (await isFromConnect(request)) &&
      Math.abs(Date.now() - JSON.parse(body).webhookTimestamp) <= 60_000,
  },
});
