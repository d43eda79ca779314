import { envToken } from "@toolpool/auth-env";
import { poolConnection } from "@toolpool/connections";

export default poolConnection({
  url: process.env.ECHO_URL ?? "",
  description: "A static connection with a token from the environment.",
  auth: envToken("ECHO_TOKEN"),
});
