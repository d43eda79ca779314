import { evaluate } from "./evaluate.ts";

type Session = NonNullable<Parameters<typeof evaluate>[1]>;

/**
 * Evaluates `poolTools`, and calls its tools with the part of eve's context that needs no pause.
 * Pauses are tested on the built app in fixtures/test-agent.
 */
export async function offered(definition: unknown, session: Session = {}) {
  const tools = (await evaluate(definition, session)) ?? {};
  const caller = session.caller ?? null;
  const contextFor = (toolName: string, more: object) => ({
    session: { id: session.sessionId ?? "s1", auth: { current: caller, initiator: caller } },
    toolName,
    callId: "call_1",
    abortSignal: new AbortController().signal,
    getToken: (provider: any, { connection }: any) =>
      provider.getToken({ principal: { type: "app" }, connection }),
    ...more,
  });
  const call = (name: string, input = {}, more = {}) =>
    tools[name].execute(input, contextFor(name, more));
  return {
    tools,
    names: Object.keys(tools),
    call,
    /** What the model reads. */
    read: async (name: string, input = {}) =>
      tools[name].toModelOutput(await call(name, input), { callId: "call_1" }),
    decide: (name: string, toolInput = {}) =>
      tools[name].approval.request(contextFor(name, { toolInput })),
  };
}
