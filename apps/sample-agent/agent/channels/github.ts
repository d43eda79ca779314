import { connectToken } from "@toolpool/auth-connect";
import { defaultGitHubAuth, githubChannel } from "eve/channels/github";
import { isFromConnect } from "../lib/connect.ts";

const app = connectToken({ connector: { production: "github/support" } });
const TRUSTED: unknown[] = ["OWNER", "MEMBER", "COLLABORATOR"];

export default githubChannel({
  botName: "support",
  credentials: {
    installationToken: async () => (await app.getToken()).token,
    webhookVerifier: isFromConnect,
  },
  // By default, anyone who can comment on a public repository would reach the pool.
  onComment: (ctx, { body, raw }) =>
    /@support(?![\w-])/i.test(body) && TRUSTED.includes(raw.author_association)
      ? { auth: defaultGitHubAuth(ctx) }
      : null,
  // The default also checks the repository out into a sandbox, which this agent does not use.
  events: { "turn.started": () => {} },
});
