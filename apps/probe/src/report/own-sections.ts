import type { Report } from "./schema.ts";
import { formatTiming, formatValue, type Section } from "./section.ts";

export function endpointSections(endpoint: NonNullable<Report["endpoint"]>): Section[] {
  const { counts } = endpoint;
  const rows = [
    ["Protocol", endpoint.protocol],
    ["Tools", endpoint.tools],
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
      text: `${endpoint.url} was listed, and no tool was called.`,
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
