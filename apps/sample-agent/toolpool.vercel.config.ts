import { connectToken } from "@toolpool/auth-connect";
import { defineConfig } from "@toolpool/server";

const through = (service: string) =>
  connectToken({
    connector: { production: `${service}/support` },
    scopes: [`${service}:read`],
    write: { scopes: [`${service}:read`, `${service}:write`] },
  });

/** The pools of toolpool.config.ts with no secret: every variable here is a URL or an ID. */
export default defineConfig({
  version: 1,
  mcpServers: {
    crm: {
      url: "${CRM_URL}",
      auth: through("crm"),
      description: "Customers, their plans and invoices.",
    },
    tickets: {
      url: "${TICKETS_URL}",
      auth: through("tickets"),
      description: "Support tickets.",
      reads: ["list_*"],
    },
  },
  pools: {
    assistant: {
      servers: ["crm", "tickets"],
      agents: ["support"],
      code: "read",
      tools: { block: ["crm__delete_*"] },
      instructions: "Look the customer up before opening a ticket.",
    },
    lookup: { servers: ["crm", "tickets"], agents: ["support"], surface: "native", readOnly: true },
  },
  agents: {
    support: {
      vercel: {
        team: "${SUPPORT_TEAM}",
        ownerId: "${SUPPORT_OWNER_ID}",
        projectId: "${SUPPORT_PROJECT_ID}",
      },
    },
  },
});
