import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "@fixtures/harness";
import Slugger from "github-slugger";
import { marked, type Token } from "marked";
import { expect, test } from "vitest";
import { PAGES } from "./workspace.ts";

const urlOf = (page: string) => pathToFileURL(join(ROOT, page));

test.each(PAGES)("every link in %s leads to a file and a heading", (page) => {
  expect(brokenLinks(urlOf(page), readFileSync(urlOf(page), "utf8"))).toEqual([]);
});

test("a missing file or heading is reported, in a table too", () => {
  const text = `
[a](docs/cli.md#init) [b](docs/cli.md#nothing) [c](https://example.com) \`[d](code.md)\`

| [e](#limits) | ![f](nothing.svg) [g](#nothing) |
| ------------ | ------------------------------- |
`;
  const broken = ["docs/cli.md#nothing", "nothing.svg", "#nothing"];
  expect(brokenLinks(urlOf("README.md"), text)).toEqual(broken);
});

function brokenLinks(page: URL, text: string): string[] {
  return tokensOf(text)
    .flatMap((token) => (token.type === "link" || token.type === "image" ? token.href : []))
    .filter((href) => !leadsSomewhere(new URL(href, page)));
}

/** Links to other sites are not followed. */
function leadsSomewhere(url: URL): boolean {
  if (url.protocol !== "file:") return true;
  return existsSync(url) && (url.hash === "" || anchorsOf(url).includes(url.hash.slice(1)));
}

function anchorsOf(page: URL): string[] {
  const slugger = new Slugger();
  return tokensOf(readFileSync(page, "utf8")).flatMap((token) =>
    token.type === "heading" ? slugger.slug(token.text) : [],
  );
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}
