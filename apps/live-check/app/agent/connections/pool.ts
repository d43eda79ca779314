import { vercelOidcToken } from "@toolpool/auth-oidc";
import { poolConnection } from "@toolpool/connections";
import { poolUrl } from "../lib/settings.ts";

export default poolConnection({
  url: poolUrl,
  description: "The service under check.",
  auth: vercelOidcToken(),
});
