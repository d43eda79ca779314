import { defineSandbox } from "eve/sandbox";
import { HostSandbox } from "eve/sandbox/host";

// No tool uses it. Left to choose, eve would look for Docker here, and use a billed one on Vercel.
export const environment = HostSandbox.environment({ inheritEnv: false });
export default defineSandbox(() => environment.open());
