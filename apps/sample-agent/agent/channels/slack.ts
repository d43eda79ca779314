import { connectToken } from "@toolpool/auth-connect";
import { slackChannel } from "eve/channels/slack";
import { isFromConnect } from "../lib/connect.ts";

const bot = connectToken({ connector: { production: "slack/support" } });

export default slackChannel({
  credentials: {
    botToken: async () => (await bot.getToken()).token,
    webhookVerifier: isFromConnect,
  },
});
