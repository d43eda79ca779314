export function user(principalId: string, attributes = {}, more = {}): any {
  return { principalType: "user", principalId, authenticator: "oidc", attributes, ...more };
}

export const schedule = { principalType: "runtime", principalId: "eve:app", authenticator: "app" };

/** What eve gives a policy. "Ask once" needs eve's memory: see fixtures/approval-agent. */
export function callTo(
  toolName: string,
  toolInput: unknown = {},
  { current = user("ann"), steeredBy = undefined as unknown, hints = {} } = {},
): any {
  return { toolName, toolInput, toolAnnotations: hints, session: { auth: { current, steeredBy } } };
}

export const DENIED = { type: "denied", reason: "No." };
export const READ = { hints: { readOnlyHint: true } };
export const denies = (tool: string, more = {}): any => ({
  tool,
  action: "deny",
  reason: "No.",
  ...more,
});

/** Whether an approval of one call spares the question for another: eve keeps answers by key. */
export async function carriesOver(policy: any, first: any, second: any): Promise<boolean> {
  const approved = new Set<string>();
  const memory = {
    ask: ({ key }: any) => approved.add(key) && "user-approval",
    read: (key: string) => ({ entry: approved.has(key) ? { outcome: "accepted" } : undefined }),
  };
  const ask = (call: any) => policy({ ...call, [Symbol.for("eve.approval-evaluation")]: memory });
  if ((await ask(first)) !== "user-approval") throw new Error("The first call did not ask.");
  return (await ask(second)) === "approved";
}
