import { connectUser } from "@toolpool/auth-connect/user";
import { poolInstructions } from "@toolpool/connections";

export default poolInstructions({
  url: `${process.env.ECHO_URL}/personal`,
  auth: connectUser("notes/support"),
});
