import { withoutQuery } from "@internal/helpers";
import { type Check, checkSession, failed } from "./checks.ts";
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

  const { checks, unavailable } = await checkSession(session);
  yield* checks;
  if (unavailable?.length === 0) {
    yield { step: "service", status: "ok", detail: "Each of the pool's services answers" };
  }
  for (const name of unavailable ?? []) {
    const fix = `On the server, see the log or run "toolpool doctor --config <file>", to learn why "${name}" is down.`;
    yield failed(new Problem("service", "The pool cannot reach it.", fix), name);
  }
}
