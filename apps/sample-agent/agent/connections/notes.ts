import { gateWrites } from "@toolpool/approval";
import { connectUser } from "@toolpool/auth-connect/user";
import { defineDynamic, defineMcpClientConnection } from "eve/connections";
import { usesVercel } from "../lib/mode.ts";

const auth = connectUser({ connector: "notes/support", displayName: "Notes" });

/** Each person's own notes, straight from the service. Their first call asks them to sign in. */
export default defineDynamic(() => {
  const url = process.env.NOTES_URL;
  if (!usesVercel || !url) return null;
  return defineMcpClientConnection({
    url,
    description: "The user's private notes.",
    instanceKey: "notes",
    auth,
    approval: gateWrites,
  });
});
