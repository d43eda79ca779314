import { envToken } from "@toolpool/auth-env";
import { poolInstructions } from "@toolpool/connections";

export default poolInstructions({
  url: `${process.env.ECHO_URL}/guidance/env`,
  auth: envToken("ECHO_TOKEN"),
});
