import { httpBasic } from "eve/channels/auth";
import { eveChannel } from "eve/channels/eve";

export default eveChannel({
  auth: httpBasic({
    username: "probe",
    password: process.env.PROBE_PASSWORD ?? crypto.randomUUID(),
  }),
});
