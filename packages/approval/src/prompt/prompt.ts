import { isDeepStrictEqual } from "node:util";
import { parseJson } from "@internal/helpers";
import type { ApprovalPromptContext } from "eve/tools/approval";
import { declaredTools } from "../calls/declared-tools.ts";
import { type RealCall, realCall } from "../calls/real-call.ts";
import type { Wrappers } from "../calls/wrappers.ts";
import { MASK } from "./secrets.ts";
import { showArguments } from "./show-arguments.ts";
import { showCode, showProgramTools, showTools } from "./show-program.ts";
import { type Shown, showName, showToolName } from "./text.ts";

// With the heading and the warning, a prompt stays under 3,000 characters.
const MAX_BODY = 2500;
const MAX_BESIDE_PROGRAM = 300;

type PromptContext = Pick<ApprovalPromptContext, "toolName" | "input">;

/**
 * An eve approval `prompt` that names the real tool and shows its arguments, or a program's tools
 * and then its text. It is bounded, masks what may be secret, and says when it hides anything.
 *
 * @example
 * approval: { request: always(), prompt: approvalPrompt }
 */
export function approvalPrompt({ toolName, input }: PromptContext): string {
  return describe(realCall(toolName, input, {}));
}

/** `approvalPrompt`, through an author's own wrappers too. */
export function promptThrough(wrappers: Wrappers): typeof approvalPrompt {
  return (ctx) => {
    try {
      return describe(realCall(ctx.toolName, ctx.input, wrappers));
    } catch {
      // The rules deny a call whose wrapper throws. Under another policy, show it as it came.
      return approvalPrompt(ctx);
    }
  };
}

function describe(call: RealCall): string {
  const { code } = call.listed.input;
  const [subject, ...body] =
    call.isProgram && typeof code === "string" ? programParts(call, code) : callParts(call);
  const place = call.connection === undefined ? "" : ` on ${showName(call.connection).text}`;
  const isCut = call.isTooDeep || [subject, ...body].some((part) => part.isCut);
  const isMasked = body.some((part) => part.isMasked);
  const warning = [
    "Part of this call is not shown.",
    ...(isMasked ? [`${MASK} hides what may be a secret.`] : []),
    ...(isCut ? ["Deny it unless you know the rest."] : []),
  ];
  return [
    `Run ${subject.text}${place}?`,
    ...body.map(({ text }) => text),
    ...(isCut || isMasked ? [warning.join(" ")] : []),
  ].join("\n");
}

function programParts(call: RealCall, code: string): [subject: Shown, ...body: Shown[]] {
  const declared = declaredTools(call);
  const others = Object.entries(call.listed.input).filter(
    ([key]) => key !== "code" && !(key === "tools" && declared),
  );
  const body = [
    ...showProgramTools(code, declared),
    ...(others.length > 0 ? [showArguments(Object.fromEntries(others), MAX_BESIDE_PROGRAM)] : []),
  ];
  return [{ text: "this program", isCut: false }, ...body, showCode(code, roomAfter(body))];
}

function callParts({ listed, targets, possible }: RealCall): [subject: Shown, ...body: Shown[]] {
  const [target = listed] = targets.length === 1 ? targets : [];
  const inner = [...targets, ...possible].filter((other) => other !== target);
  const names = [...new Set(inner.map(({ published }) => published))];
  const body = names.length > 0 ? [showTools("It calls", names)] : [];
  // A gateway may act on what stands beside the name and the arguments, such as the server to call.
  const isShownAnyway = (value: unknown) =>
    value === target.published ||
    isDeepStrictEqual(typeof value === "string" ? parseJson(value) : value, target.input);
  const isAllSeen = target.input !== undefined && Object.values(listed.input).every(isShownAnyway);
  const name = target.published.includes(".") ? target.published : target.tool;
  return [
    showToolName(name),
    ...body,
    showArguments(isAllSeen ? target.input : listed.input, roomAfter(body)),
  ];
}

function roomAfter(parts: readonly Shown[]): number {
  return parts.reduce((room, { text }) => room - text.length - 1, MAX_BODY);
}
