import { connectToken } from "@toolpool/auth-connect";
import { defineMcpClientConnection } from "eve/connections";

export default defineMcpClientConnection({
  url: new URL("/narrowed", process.env.ECHO_URL).href,
  description: "A connection whose adapter needs the call.",
  auth: connectToken({ connector: "github/repos", narrow: () => ({}) }),
});
