#!/usr/bin/env node
// Before any import: an older Node would stop at a syntax error that names no cause.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`toolpool needs Node 24 or later, and this is ${process.version}. Upgrade Node.`);
  process.exit(1);
}
await import("../dist/main.js");
