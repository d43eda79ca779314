import { hash } from "node:crypto";
import { connectToken, type Narrow } from "@toolpool/auth-connect";
import { connectUser } from "@toolpool/auth-connect/user";
import { defineTool } from "eve/tools";
import { z } from "zod";

const narrow: Narrow = ({ arguments: { repo } }) => ({
  authorizationDetails: [{ type: "github_app_installation", repositories: [repo] }],
});
const options = { connector: "github/repos", narrow };

export default defineTool({
  description: "Gives the digests of the tokens for two repositories.",
  deferred: true,
  inputSchema: z.object({}),
  async execute(_input, ctx) {
    const tokens = [];
    for (const auth of [connectToken(options), connectUser(options)]) {
      for (const repo of ["web", "api"]) {
        const [provider, key] = auth.forCall({ tool: "compare", arguments: { repo } });
        tokens.push((await ctx.getToken(provider, key)).token);
      }
    }
    return tokens.map((token) => hash("sha256", token));
  },
});
