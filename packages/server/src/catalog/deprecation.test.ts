import { tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { serve, service } from "../../test/setup.ts";
import { deprecationOf } from "./deprecation.ts";

test.each([
  ["Reads a file. DEPRECATED: Use read_text instead.", "DEPRECATED: Use read_text instead."],
  ["Deprecated, please use read_text instead", "Deprecated, please use read_text instead"],
  ["Reads.\n\n**Deprecated.** Use read_text.", "**Deprecated.** Use read_text."],
  ["Reads.\n\nDeprecated.\n\nGET /files", "Deprecated."],
  ["Reads.\ndeprecated: use read_text", "deprecated: use read_text"],
  ["Reads. This endpoint is deprecated. See v2.", "This endpoint is deprecated. See v2."],
  ["Reads. Note: this tool will be removed in May.", "Note: this tool will be removed in May."],
  ["Reads. `cat` has been superseded by read.", "`cat` has been superseded by read."],
  ["Reads a file (deprecated)", "Reads a file (deprecated)"],
  ["Reads. @deprecated since 2.0", "@deprecated since 2.0"],
  ["Reads. No longer supported; use read.", "No longer supported; use read."],
  ...[
    "Legacy endpoint, do not use. Use read instead.",
    "This method has been replaced by read.",
    "Will be removed on 2027-03-01; migrate to read.",
    "Soft-deprecated: prefer read.",
    "Replaced by `read`.",
    "Superseded by read.",
    "This is a legacy tool. Prefer read.",
    "[LEGACY] Use read.",
    "Deprecated alias of read.",
    "Do not use. Call read instead.",
    "Scheduled for removal in v3.",
    "It will be removed in a future release.",
    "This endpoint is being phased out.",
    "Kept for backward compatibility; use read.",
  ].map((warning) => [`Reads. ${warning}`, warning]),
  ["Makes a link. Will be removed after 30 days.", ""],
  ["Deletes a version. The version will be removed for good.", ""],
  ["Writes a file. It will be replaced with the new text.", ""],
  ["Uploads. The old version is replaced by the upload.", ""],
  ["Runs.\n* --legacy: Use old transactions.", ""],
  ["Exports, as one of:\n- Legacy: the old format", ""],
  ["Legacy projects, by name.", ""],
  ["Lists rows. Do not use this tool for files.", ""],
  ["Lists the endpoints that will be removed in 2027.", ""],
  ["Check if packages are deprecated", ""],
  ["Deprecated packages of a project, by name.", ""],
  ["Says whether the package is deprecated.", ""],
  ["Lists rows.\n- page: DEPRECATED, use cursor", ""],
  ["Lists rows. The page argument is deprecated.", ""],
  ["Lists rows.\n\n**Deprecation notice**:\nThe `page` field is deprecated.", ""],
  ["Sunset and sunrise times for a city.", ""],
  ["Lists models, whose status is ACTIVE or DEPRECATED.", ""],
])("%j warns %j", (description, warning) => {
  expect(deprecationOf({ name: "cat", description })).toBe(warning);
});

test("a deprecated tool comes after its successor, with its warning, however short the hit", async () => {
  const warning = "DEPRECATED: Use read_text_file instead.";
  const about = `Read a file. ${"It takes any encoding. ".repeat(20)}`;
  const { url } = await service({
    tools: [
      tool("read_file", { readOnly: true, description: about + warning }),
      tool("read_text_file", { readOnly: true, description: about }),
    ],
  });
  const client = await (await serve({ fs: { url } }, { surface: "meta" })).connect();
  const linesOf = async (name: string, query: string) =>
    (await client.call(name, { query })).content[0].text.split("\n");
  const hits = [
    expect.stringMatching(/^fs__read_text_file/),
    `fs__read_file({}) // Read a file. ${warning}`,
  ];
  expect(await linesOf("search_tools", "read file")).toEqual(hits);
  expect((await linesOf("toolpool.suggest", "Read a file")).slice(1)).toEqual(hits);
  expect(await linesOf("search_tools", "fs__read_file")).toEqual([
    expect.stringContaining(warning),
  ]);
});
