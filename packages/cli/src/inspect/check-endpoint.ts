import { withoutQuery } from "@internal/helpers";
import { type Inventory, judgeService } from "@internal/probe";
import { nextCommand, TOOLPOOL } from "../next-command.ts";
import { askHealth, type Check, checkSession, failed } from "./checks.ts";
import { unreachable } from "./explain.ts";
import { Problem } from "./problem.ts";
import { Session } from "./session.ts";
import { endpointUrl, liveTarget, type TargetOptions } from "./target.ts";

/** Follows an agent's way to a live endpoint. A step that bars the way throws its `Problem`. */
export async function* checkEndpoint(options: TargetOptions): AsyncGenerator<Check> {
  const url = endpointUrl(options);
  // Any status will do, and the token stays here until there is someone to send it to.
  const signal = AbortSignal.timeout(options.timeout * 1000);
  const answer = await fetch(url, { method: "OPTIONS", redirect: "manual", signal }).catch(
    (error: unknown) => {
      throw unreachable(error, url);
    },
  );
  await answer.body?.cancel();
  yield { step: "url", status: "ok", detail: `${url.origin} answers` };

  const target = liveTarget(url, options);
  yield target.token
    ? { step: "credential", status: "ok", detail: `A token is set in ${options.tokenEnv}` }
    : { step: "credential", status: "skip", detail: "No token is set, so none is sent." };

  await using session = await Session.open(target);
  yield { step: "admission", status: "ok", detail: `Let in at ${withoutQuery(url)}` };

  const checks = await checkSession(session);
  yield* checks;
  if (!session.isPool || checks.at(-1)?.status === "fail") return;
  const { services, storeProblem } = await askHealth(session, true);
  yield* services.map(checkLiveService);
  if (storeProblem) yield failed(new Problem("store", storeProblem, "See the server's log."));
}

/** The probe's judgement, as a line of `doctor`. */
function checkLiveService(service: Inventory["services"][number]): Check {
  const { name, state, withheld } = service;
  const { result, detail } = judgeService(service);
  if (result === "failed") {
    const fix =
      state === "needs_login"
        ? `On the server, run: ${TOOLPOOL} login ${name}`
        : `To learn what is wrong with "${name}", run "${nextCommand("status")}" or see the server's log.`;
    return failed(new Problem("service", detail, fix), name);
  }
  const line = { step: "service", name, detail } as const;
  if (withheld > 0)
    return { ...line, status: "warn", fix: `On the server, run: ${TOOLPOOL} lock --check` };
  return { ...line, status: result === "passed" ? "ok" : "skip" };
}
