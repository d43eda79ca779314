import { nextCommand } from "../next-command.ts";

/**
 * What the user can do about an error of the pool, whose own advice is for a model. `wasRefused`
 * says that the pool did not get as far as to send the call.
 */
export function nextStep(code: unknown, text: string, wasRefused = false): string | undefined {
  // `doctor` only lists a service's tools, so it cannot explain a call that failed after that.
  const doctor = wasRefused ? `To learn why, run "${nextCommand("doctor")}".` : undefined;
  switch (code) {
    case "unknown_tool":
      if (doctor && text.includes("a service that is unavailable")) return doctor;
      return `To search by words, run "${nextCommand("tools", "<words>")}".`;
    case "service_unavailable":
      return (
        doctor ??
        'The call failed for the reason above. Check that the service is running, and that its "url", "baseUrl" or "command" is right.'
      );
    case "service_unauthorized":
      return (
        doctor ??
        'Correct the service\'s "headers" or "auth", or give that credential the right to make this call.'
      );
    case "sign_in_required": {
      const service = /toolpool login ([\w-]+)/.exec(text)?.[1];
      return service && `Where the pool's config is, run: ${nextCommand("login", service)}`;
    }
    case "principal_required":
      return "Each person signs in to this service, and this command acts for nobody. Make the call through an agent, as that person.";
    default:
      return undefined;
  }
}

export function howToReadOn(text: string): string | undefined {
  const id = /\bresultId\W{1,4}([\w-]{8,64})/.exec(text)?.[1];
  const command = nextCommand("call", "read_result", `'{"id":"${id}"}'`);
  return id && `To read on, add "find" or "offset", or --select or --whole, to: ${command}`;
}
