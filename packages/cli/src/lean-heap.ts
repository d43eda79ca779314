import { setFlagsFromString } from "node:v8";

// V8 sizes its heap by the machine's memory, which more than doubles this server's for little speed.
const isTunedByUser = /semi[-_]space|heap[-_]growing/.test(
  [...process.execArgv, process.env.NODE_OPTIONS].join(),
);
if (!isTunedByUser) {
  setFlagsFromString("--optimize-for-size");
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=25");
}
