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
