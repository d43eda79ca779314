import { defineSandbox } from "eve/sandbox";
import { HostSandbox } from "eve/sandbox/host";

// No tool uses it. Left to choose, eve would start a container for each session where Docker runs.
export const environment = HostSandbox.environment({ inheritEnv: false });
export default defineSandbox(() => environment.open());
