import { formatValue, type Section } from "@internal/probe";
import { formatTiming } from "./figures.ts";
import type { Report } from "./schema.ts";

export function endpointSections(endpoint: NonNullable<Report["endpoint"]>): Section[] {
  const { counts } = endpoint;
  const rows = [
    ["Protocol", endpoint.protocol],
    ["Tools", endpoint.tools],
    ...(endpoint.notChecked?.length ? [["Not checked", endpoint.notChecked.join(", ")]] : []),
    ["Cold discovery, ms", formatTiming(endpoint.coldMs)],
    ["Requests in a cold discovery", counts.requests],
    ["Warm listing, ms", formatTiming(endpoint.warmMs)],
    ["Listing, bytes", counts.listingBytes],
    ["Listing, tokens (estimate)", counts.listingTokens],
    ["Guidance, bytes", counts.guidanceBytes],
    ["Guidance, tokens (estimate)", counts.guidanceTokens],
  ];
  return [
    {
      title: "Endpoint",
      text: `${endpoint.url} was listed, and no service's tool was called.`,
      table: { head: ["Measure", "Figure"], rows },
    },
    {
      title: "Largest tools",
      table: {
        head: ["Tool", "Bytes", "Description"],
        rows: endpoint.largest.map(({ name, bytes, description }) => [name, bytes, description]),
      },
    },
  ];
}

export function searchSection({ tools, services, groups }: NonNullable<Report["search"]>): Section {
  return {
    title: "Search",
    text: `The share of queries with an expected tool among the first 1 and 8 hits, over ${formatValue(tools)} tools of ${services} services.`,
    table: {
      head: [
        "Queries",
        "Count",
        "search_tools @1",
        "search_tools @8",
        "eve__search @1",
        "eve__search @8",
      ],
      rows: groups.map(({ source, queries, pool, eve }) => [
        source ?? "all",
        queries,
        ...[pool.at1, pool.at8, eve.at1, eve.at8].map((share) => share.toFixed(3)),
      ]),
    },
  };
}

export function lookupSections({ groups, fixedTokens }: NonNullable<Report["search"]>): Section[] {
  if (!fixedTokens) return [];
  const rows = groups.flatMap(({ source, lookup }) => {
    if (!lookup) return [];
    const { direct, tools, unsuggested, suggestionHits, suggestionTokens } = lookup;
    const costs = [direct, tools, unsuggested].map(
      ({ inputTokens, modelCalls }) => `${formatValue(inputTokens)} (${modelCalls.toFixed(2)})`,
    );
    const ratio = (tools.inputTokens / direct.inputTokens).toFixed(2);
    return [[source ?? "all", ...costs, ratio, suggestionHits.toFixed(2), suggestionTokens]];
  });
  return [
    {
      title: "One lookup",
      text: `Mean input tokens, with model calls in brackets, where each query is the user's message and a miss costs a second search. Every model call carries ${formatValue(fixedTokens.direct)} tokens with eve alone, and ${formatValue(fixedTokens.tools)} with the default pool.`,
      table: {
        head: [
          "Queries",
          "eve alone",
          "Default pool",
          "Pool, no suggestions",
          "Pool ÷ eve",
          "Suggestions that hit",
          "Tokens in a suggestion",
        ],
        rows,
      },
    },
  ];
}
