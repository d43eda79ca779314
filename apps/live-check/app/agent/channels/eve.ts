import { eveChannel } from "eve/channels/eve";
import { keyHolder } from "../lib/settings.ts";

export default eveChannel({ auth: [keyHolder] });
