import { connectToken } from "@toolpool/auth-connect";
import { vercelOidc } from "eve/channels/auth";
import { slackChannel } from "eve/channels/slack";
import { usesVercel } from "../lib/mode.ts";

const bot = connectToken({ connector: { production: "slack/support" } });
const identify = vercelOidc();

/** Connect checks Slack's signature, and forwards the event with an OIDC token for this project. */
export default slackChannel({
  credentials: {
    botToken: async () => (await bot.getToken()).token,
    // `vercelOidc()` alone also admits people and the project's other environments.
    webhookVerifier: async (request) =>
      usesVercel && (await identify(request))?.principalType === "runtime",
  },
});
