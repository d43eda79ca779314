import { defineSandbox } from "eve/sandbox";
import { HostSandbox } from "eve/sandbox/host";

// For `offloadContent` and jq. Left to choose, eve would start a container for each session where
// Docker runs, or else use just-bash, in which `offloadContent` cannot save.
export const environment = HostSandbox.environment({ inheritEnv: false });
// The model is told the working directory, so a random one would change its tokens.
export default defineSandbox(() =>
  environment.open({ cwd: "/tmp", env: { PATH: process.env.PATH } }),
);
