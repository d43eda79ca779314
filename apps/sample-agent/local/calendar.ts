import { startOAuthService, startSdkProvider } from "@fixtures/identity-provider";
import { tool } from "@fixtures/services";

export interface Calendar {
  readonly url: string;
  /** By account. */
  readonly events: Readonly<Record<"lead" | "oncall", string[]>>;
  /** Each call that the service has run. */
  readonly calls: readonly { readonly account: string }[];
}

/** A hosted service that takes only OAuth, and its provider. */
export async function startCalendar(running: AsyncDisposableStack): Promise<Calendar> {
  const events = {
    lead: ["10:00 Renewal call with Harbor Ferries."],
    oncall: ["14:30 Review of the export outage."],
  };
  const provider = running.use(await startSdkProvider());
  const listEvents = tool("list_events", {
    description: "List today's events in the user's calendar.",
    readOnly: true,
    run: async (_args, { token = "" }) => ({
      events: new Map(Object.entries(events)).get((await provider.accountOf(token)) ?? "") ?? [],
    }),
  });
  const { mcpUrl, calls } = running.use(await startOAuthService(provider, { tools: [listEvents] }));
  return { url: mcpUrl, events, calls };
}
