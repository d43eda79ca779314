import { connectToken } from "@toolpool/auth-connect";
import { defineMcpClientConnection } from "eve/connections";

export default defineMcpClientConnection({
  url: process.env.ECHO_URL ?? "",
  description: "A connection with no connector for production.",
  auth: connectToken({ connector: { preview: "crm/support" } }),
});
