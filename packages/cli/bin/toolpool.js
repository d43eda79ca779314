#!/usr/bin/env node
// Before any import: an older Node would stop at a syntax error that names no cause.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`toolpool needs Node 24 or later, and this is ${process.version}. Upgrade Node.`);
  process.exit(1);
}
// First, because a heap that has grown while modules load does not shrink again.
if (process.argv[2] === "serve") await import("../dist/lean-heap.js");
await import("../dist/main.js");
