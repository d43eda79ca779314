import { localDev } from "eve/channels/auth";
import { eveChannel } from "eve/channels/eve";
import { signIn } from "../../../agent/lib/accounts.ts";

export default eveChannel({ auth: [...signIn, localDev()] });
