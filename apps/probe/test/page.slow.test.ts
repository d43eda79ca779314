import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openOutput } from "../src/output.ts";
import type { Report } from "../src/report/schema.ts";
import { writeReport } from "../src/report/write-report.ts";
import {
  cellOf,
  folder,
  longRunOf,
  MARKUP,
  matrixOf,
  QUOTES,
  quoting,
  reportOf,
} from "./helpers.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});
afterAll(() => browser?.close());

const matrix = matrixOf(
  ...[40, 250, 1000].flatMap((tools) => [
    cellOf("direct", "direct", tools),
    ...(["meta", "native", "native+code"] as const).flatMap((surface) => [
      cellOf(surface, "fixed", tools),
      cellOf(surface, "selected", tools),
    ]),
  ]),
);

async function open(findings: Partial<Report>, width = 1280) {
  const output = await openOutput(await folder(), (text) => text);
  await writeReport(reportOf(findings), output);
  // Without the page's own policy, which would hide a failure to escape.
  const page = await browser.newPage({ viewport: { width, height: 800 }, bypassCSP: true });
  const url = pathToFileURL(join(output.dir, "report.html")).href;
  const surprises: string[] = [];
  page.on("request", (request) => request.url() !== url && surprises.push(request.url()));
  page.on("console", (message) => surprises.push(message.text()));
  await page.goto(url);
  return { page, surprises };
}

test("the page plots tokens, latency and memory for each surface, and loads nothing", async () => {
  const { page, surprises } = await open({ matrix });
  for (const name of [/first lookup.*tokens/i, /first lookup.*latency/i, /memory of eve/i]) {
    const lines = page.getByRole("img", { name }).locator('[aria-label="line"] path');
    const drawn = await lines.evaluateAll((paths) =>
      paths
        .filter((path) => path.getBoundingClientRect().width > 100)
        .map((p) => getComputedStyle(p).stroke),
    );
    // Direct and three surfaces.
    expect([drawn.length, new Set(drawn).size]).toEqual([4, 4]);
    const sizes = page.getByRole("img", { name }).locator('[aria-label="x-axis tick label"] text');
    expect(await sizes.allTextContents()).toEqual(["40", "250", "1000"]);
  }
  expect(surprises).toEqual([]);
});

const oneSize = matrixOf(...matrix.cells.filter(({ tools }) => tools === 40));

test("one catalog size is drawn as bars", async () => {
  const { page } = await open({ matrix: oneSize });
  const bars = page.getByRole("img", { name: /memory of eve/i }).locator('[aria-label="bar"] rect');
  expect([await bars.count(), await page.locator('[aria-label="line"]').count()]).toEqual([4, 0]);
});

test.for([matrix, oneSize])("no plot's text is cut off", async (matrix) => {
  const { page } = await open({ matrix });
  const texts = await page.locator("svg text").evaluateAll((all) =>
    all.map((text) => {
      const [box, plot] = [text, text.closest("svg")].map((e) => e.getBoundingClientRect());
      const fits =
        box.left >= plot.left &&
        box.right <= plot.right &&
        box.top >= plot.top &&
        box.bottom <= plot.bottom;
      return { text: text.textContent, fits };
    }),
  );
  expect(texts.length).toBeGreaterThan(0);
  expect(texts.filter(({ fits }) => !fits)).toEqual([]);
});

test("on a phone, a folded table opens and the page does not scroll sideways", async () => {
  const { page } = await open({ matrix }, 375);
  const table = page.locator("details table").first();
  expect(await table.isVisible()).toBe(false);
  await page.locator("summary").first().click();
  expect(await table.isVisible()).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("on a phone, every open table fits, and no plot is scaled down", async () => {
  const longTask = [longRunOf("direct+offload+code", 1_000_000), longRunOf("tools", 250_000)];
  const { page } = await open({ matrix, longTask }, 375);
  const overflows = await page
    .locator("body > .table")
    .evaluateAll((tables) => tables.map((table) => table.scrollWidth - table.clientWidth));
  expect(new Set(overflows)).toEqual(new Set([0]));
  const plot = page.locator("svg").first();
  expect((await plot.boundingBox())?.width).toBeGreaterThanOrEqual(
    Number(await plot.getAttribute("width")),
  );
});

test("tool text is shown, and does nothing", async () => {
  const text = MARKUP.join(" ");
  const { page, surprises } = await open(quoting(text));
  expect(await page.getByRole("cell").filter({ hasText: text }).count()).toBe(QUOTES);
  expect(await page.locator("script, img, a").count()).toBe(0);
  expect([await page.title(), surprises]).toEqual(["Catalog probe", []]);
});
