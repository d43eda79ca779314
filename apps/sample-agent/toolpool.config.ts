import { defineConfig } from "@toolpool/server";

const bearer = (variable: string): Record<string, string> => ({
  Authorization: `Bearer \${${variable}}`,
});

export default defineConfig({
  version: 1,
  encryptionKey: "${TOOLPOOL_ENCRYPTION_KEY}",
  mcpServers: {
    crm: {
      url: "${CRM_URL}",
      headers: bearer("CRM_TOKEN"),
      description: "Customers, their plans and invoices.",
    },
    tickets: {
      url: "${TICKETS_URL}",
      headers: bearer("TICKETS_TOKEN"),
      description: "Support tickets.",
      // This service annotates nothing, so each of its tools is a write unless named here.
      reads: ["list_*"],
    },
    calendar: { url: "${CALENDAR_URL}", signIn: { per: "user" } },
    "lead-notes": { url: "${NOTES_URL}", headers: bearer("LEAD_NOTES_TOKEN") },
    "oncall-notes": { url: "${NOTES_URL}", headers: bearer("ONCALL_NOTES_TOKEN") },
  },
  pools: {
    assistant: {
      servers: ["crm", "tickets", "calendar"],
      agents: ["support"],
      surface: "meta",
      code: "read",
      tools: { block: ["crm__delete_*"] },
      instructions: "Look the customer up before opening a ticket.",
    },
    lookup: { servers: ["crm", "tickets"], agents: ["support"], surface: "native", readOnly: true },
    "notes-lead": { servers: ["lead-notes"], agents: ["support"], surface: "native" },
    "notes-oncall": { servers: ["oncall-notes"], agents: ["support"], surface: "native" },
  },
  agents: { support: { tokenSha256: ["${SUPPORT_TOKEN_SHA256}"], users: true } },
});
