import { connectToken } from "@toolpool/auth-connect";
import { poolInstructions } from "@toolpool/connections";

export default poolInstructions({
  url: `${process.env.ECHO_URL}/guidance/app`,
  auth: connectToken("echo/support"),
});
