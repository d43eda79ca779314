import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { ACCOUNTS_PAGE, SignInNeeded, ToolError } from "../core/outcome.ts";
import { jsonResult } from "../result/answers.ts";
import type { SignIns } from "../sign-in/pages/sign-ins.ts";
import { personRequired, Service, type ServiceView } from "./service.ts";
import { type ServiceTool, toolSetOf } from "./tool-set.ts";

const NAME = "toolpool";

/**
 * The tools by which people see and disconnect their own accounts, if the pool has a service that
 * they sign in to. They are a service's tools, so that search, rules and write keys apply to them.
 */
export function accountTools(
  pool: { readonly name: string; readonly readOnly: boolean },
  signIns: SignIns,
  limits: Limits,
  logger: Logger,
): ServiceView | undefined {
  if (signIns.personal(pool.name).length === 0) return undefined;
  const writes = pool.readOnly ? [] : [disconnectAccount(pool.name, signIns)];
  const toolSet = toolSetOf(showAccounts(pool.name, signIns), ...writes);
  const config = { description: undefined, reads: [], writes: [], maxConcurrentCalls: undefined };
  const open = () => {
    throw new Error("The pool answers these tools itself, with no session.");
  };
  const connector = {
    isPersonal: true,
    isProgram: false,
    isShared: false,
    credentialOf: open,
    open,
  };
  const service = new Service({ name: NAME, config, limits, locked: undefined }, connector, logger);
  return { service, state: "ready", toolSet, instructions: undefined };
}

function showAccounts(pool: string, signIns: SignIns): ServiceTool {
  return {
    access: "read",
    definition: {
      name: "show_accounts",
      description:
        "Show the user their connected accounts, on a private page where they can connect, switch or disconnect one.",
      inputSchema: { type: "object" },
      annotations: { readOnlyHint: true },
    },
    async answer(_args, requester) {
      if (!requester.person) throw personRequired(NAME);
      // The host shows the link as it shows a sign-in's, and afterwards sends this call again.
      const isBack = await signIns.tickets.takeNote("closed", [pool, requester.person.key]);
      if (!isBack) throw new SignInNeeded(ACCOUNTS_PAGE);
      const accounts = await signIns.accounts(pool, requester);
      return jsonResult({ accounts: accounts.map(({ lapsesAt: _lapsesAt, ...rest }) => rest) });
    },
  };
}

function disconnectAccount(pool: string, signIns: SignIns): ServiceTool {
  return {
    access: "write",
    definition: {
      name: "disconnect_account",
      description:
        "Disconnect the user's own account at a service: sign out, log out, unlink, revoke the agent's access.",
      inputSchema: {
        type: "object",
        properties: { service: { type: "string", enum: signIns.personal(pool) } },
        required: ["service"],
      },
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
    },
    async answer(args, { agent, person }) {
      if (!person) throw personRequired(NAME);
      const service = signIns.personal(pool).find((name) => name === args.service);
      if (service === undefined) {
        const choices = signIns.personal(pool).join(", ");
        throw new ToolError("invalid_arguments", `Give "service" as one of: ${choices}.`);
      }
      const revocation = await signIns.revoke({ service, agent, person });
      if (typeof revocation === "string") throw new ToolError("service_error", revocation);
      const { wasSignedIn, revoked } = revocation;
      return jsonResult({ service, connected: false, wasSignedIn, revokedAtProvider: revoked });
    },
  };
}
