import { createMCPClient, type McpProviderMetadata } from "@ai-sdk/mcp";
import { sha256 } from "@fixtures/harness";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { expect, test, vi } from "vitest";
import { createPoolServer } from "../src/index.ts";

function step(toolName: string, input: object): any {
  return {
    content: [{ type: "tool-call", toolCallId: toolName, toolName, input: JSON.stringify(input) }],
    finishReason: { unified: "tool-calls" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
}

// The set-up of docs/integrations.md.
test("the AI SDK gets the guidance, runs reads and stops at a write", async ({
  onTestFinished,
}) => {
  const close = vi.fn();
  const server = createPoolServer({
    functions: {
      desk: {
        get_ticket: {
          readOnly: true,
          execute: ({ id }: any) => `Ticket ${id} is open.`,
          inputSchema: { type: "object", properties: { id: { type: "integer" } } },
        },
        close_ticket: { execute: close },
      },
    },
    pools: { assistant: { servers: ["desk"], agents: ["app"], instructions: "Look first." } },
    agents: { app: { tokenSha256: [sha256("token")] } },
  });
  onTestFinished(() => server.close());
  const pool = await createMCPClient({
    transport: {
      type: "http",
      url: "http://127.0.0.1:8787/agent/assistant",
      headers: { Authorization: "Bearer token" },
      fetch: (url, init) => server.fetch(new Request(url, init)),
    },
  });
  onTestFinished(() => pool.close());
  const model = new MockLanguageModelV4({
    doGenerate: [
      step("search_tools", { query: "ticket" }),
      step("call_tool", { name: "desk__get_ticket", arguments: { id: 7 } }),
      step("call_write_tool", { name: "desk__write__close_ticket", arguments: {} }),
    ],
  });

  const result = await generateText({
    model,
    instructions: pool.instructions,
    tools: await pool.tools(),
    toolApproval({ toolCall }) {
      const metadata = toolCall.toolMetadata as McpProviderMetadata | undefined;
      return metadata?.annotations?.readOnlyHint === true ? "not-applicable" : "user-approval";
    },
    stopWhen: stepCountIs(10),
    prompt: "Close ticket 7.",
  });

  const seen = JSON.stringify(model.doGenerateCalls.at(-1)?.prompt);
  for (const text of ["Look first.", "desk__get_ticket(", "Ticket 7 is open."]) {
    expect(seen).toContain(text);
  }
  expect(result.content.at(-1)).toMatchObject({ type: "tool-approval-request" });
  expect(close).not.toHaveBeenCalled();
});
