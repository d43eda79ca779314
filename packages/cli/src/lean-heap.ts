import { setFlagsFromString } from "node:v8";

const FLAGS = [
  "--semi-space-growth-factor=1",
  // With no growth, a thread must start with all the room that it asks for. The main one has started.
  "--min-semi-space-size=16",
  "--heap-growing-percent=30",
  // For so small a young generation, helper threads cost more than they save.
  "--no-parallel-scavenge",
  // V8's collection after a few idle seconds discards optimised code, which slows the next calls.
  "--memory-reducer-gc-count=0",
];

// V8 sizes its heap by the machine's memory, which more than doubles this server's for little speed.
const isTunedByUser = /semi[-_]space|heap[-_]growing/.test(
  [...process.execArgv, process.env.NODE_OPTIONS].join(),
);
if (!isTunedByUser) for (const flag of FLAGS) setFlagsFromString(flag);
