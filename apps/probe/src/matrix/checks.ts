import type { ServiceCatalog } from "@fixtures/services/catalog";
import { type Check, isDirect, type Surface } from "../report/schema.ts";
import { textOf } from "../rig/model.ts";
import type { Exchange } from "../rig/tap.ts";
import { POOL } from "../rig/wirings.ts";
import { isGuidance, isServiceCall } from "./measure.ts";
import { loneTurns, type Played } from "./play.ts";
import { cacheBreaks } from "./prompt-cache.ts";
import type { Turn } from "./session.ts";

// In an instruction, or escaped in a tool's description.
const GUIDANCE = new RegExp(String.raw`Tool pool \\?"${POOL}`);
const MAX_PROBLEMS = 5;
const MAX_PROBLEM_LENGTH = 400;

export function check(name: Check["name"], subject: string, problems: string[]): Check {
  const shown = [...new Set(problems)].slice(0, MAX_PROBLEMS);
  return {
    name,
    subject,
    passed: problems.length === 0,
    problems: shown.map((problem) => problem.slice(0, MAX_PROBLEM_LENGTH)),
  };
}

/** The checks that one cell's turns can prove. */
export function checkTurns(cell: string, surface: Surface, played: Played): Check[] {
  const checks = [
    check("answers", cell, wrongAnswers(loneTurns(played))),
    check("isolation", cell, mixedUp(played)),
  ];
  if (isDirect(surface)) return checks;
  checks.push(
    check(
      "cache",
      cell,
      played.sessions.flatMap(({ turns }) => cacheBreaks(turns)),
    ),
  );
  checks.push(check("guidance", cell, wrongGuidance(played)));
  if (!surface.endsWith("+code")) checks.push(check("paging", cell, wrongPaging(played)));
  return checks;
}

/** A native listing holds each service tool once, under its documented name, and the pool's own. */
export function checkListing(
  cell: string,
  surface: Surface,
  services: readonly ServiceCatalog[],
  listed: readonly string[],
): Check {
  const expected = new Set([
    ...services.flatMap(({ name: service, tools }) =>
      tools.map(({ name, annotations }) => {
        const { readOnlyHint } = annotations as { readOnlyHint: boolean };
        return `${service}${readOnlyHint ? "__" : "__write__"}${name}`;
      }),
    ),
    "read_result",
    ...(surface.endsWith("+code") ? ["execute_code"] : []),
  ]);
  const distinct = new Set(listed);
  return check("listing", cell, [
    ...[...expected.difference(distinct)].map((name) => `${name} is missing.`),
    ...[...distinct.difference(expected)].map((name) => `${name} should not be listed.`),
    ...(distinct.size < listed.length ? ["A tool is listed twice."] : []),
  ]);
}

export function wrongAnswers(turns: readonly Turn[]): string[] {
  return turns
    .filter(({ answer, truth }) => answer !== truth)
    .map(({ message, answer, truth }) => `Got ${answer}. Expected ${truth}, for "${message}"`);
}

function mixedUp({ concurrent: { turns, exchanges } }: Played): string[] {
  const calls = exchanges.filter(isServiceCall);
  const overlaps = (a: Exchange) =>
    calls.some((b) => a !== b && a.startedAt < b.endedAt && b.startedAt < a.endedAt);
  const vacuous = calls.some(overlaps) ? [] : ["No two calls were in flight at once."];
  return [...wrongAnswers(turns), ...vacuous];
}

function wrongPaging({ large, readAll }: Played): string[] {
  return [...large, ...readAll].flatMap((turn) => {
    const serviceCalls = turn.exchanges.filter(isServiceCall).length;
    const wasPaged = turn.exchanges.some(({ tool }) => tool === "read_result");
    return [
      ...wrongAnswers([turn]),
      ...(wasPaged ? [] : ["The large result was not paged."]),
      ...(serviceCalls === 1 ? [] : [`One result took ${serviceCalls} service calls.`]),
    ];
  });
}

function wrongGuidance(played: Played): string[] {
  return loneTurns(played).flatMap(({ exchanges, inputs }) => {
    const fetches = exchanges.filter(isGuidance).length;
    const isGuided = inputs.every((input) => GUIDANCE.test(textOf(input)));
    return [
      ...(fetches > 1 ? [`One turn asked for guidance ${fetches} times.`] : []),
      ...(isGuided ? [] : ["A model call had no guidance."]),
    ];
  });
}
