packages:
  - packages/*
  - internal/*
  - fixtures/*
  - apps/*

catalog:
  "@hono/node-server": ^2.1.13
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/sdk": ^1.32.3
  "@modelcontextprotocol/server": ^2.6.0
  "@vercel/connect": ^2.3.2
  "@vercel/oidc": ^6.0.1
  ai: ^7.1.5
  eve: ^1.9.0
  eventsource-parser: ^4.1.3
  hono: ^5.0.3
  jose: ^6.3.1
  marked: ^18.4.2
  undici: ^7.30.5
  zod: ^4.6.7

skills:
  dirs: []

# Native add-ons of just-bash, which `eve dev` needs and would otherwise install on first use.
overrides:
  "@mongodb-js/zstd:optional": "-"
  "node-liblzma:optional": "-"
  # The version that `ai` has. With two copies, the types of their tools do not match.
  "@ai-sdk/mcp>@ai-sdk/provider-utils": 5.0.92
