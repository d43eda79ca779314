import { connectToken } from "@toolpool/auth-connect";
import { defineMcpClientConnection } from "eve/connections";

export default defineMcpClientConnection({
  url: process.env.ECHO_URL ?? "",
  description: "A static connection with the app's Connect token.",
  auth: connectToken({ connector: "crm/support", scopes: ["direct"] }),
});
