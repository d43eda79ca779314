import { startIdentityProvider } from "@fixtures/identity-provider";
import { startEndpoint } from "@fixtures/services";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { as, disposed, notesPool } from "./setup.ts";

const MARKUP = `"><img src=x onerror="document.title='ran'">`;

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});
afterAll(() => browser?.close());

async function tab(options: Parameters<Browser["newPage"]>[0] = {}) {
  const page = await browser.newPage({ extraHTTPHeaders: { "x-account": "ada" }, ...options });
  onTestFinished(() => page.close());
  return page;
}

/** Another site than the pool's, so that the browser's rules for cookies apply. */
const otherSite = (url: string) => url.replace("127.0.0.1", "localhost");

test("a person agrees, signs in at a provider on another site, and cannot use the link again", async () => {
  const { pool } = await notesPool({ provider: startIdentityProvider() });
  await pool.restart({ publicUrl: otherSite(pool.url) });
  const { url } = await pool.send("POST", "sign-in", as("ada", { email: "ada@example.com" }), {
    service: "notes",
  });
  const page = await tab();
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(url);
  expect(await page.locator("dl").innerText()).toMatch(/ada@example.com[^]*tester[^]*notes/);
  await page.getByRole("button", { name: "Continue" }).click();
  await expect.poll(() => page.title()).toBe("You are signed in to notes");
  expect(await pool.who("ada")).toBe("ada");
  expect(await page.context().cookies(url)).toEqual([]);
  await page.goto(url);
  expect(await page.title()).toContain("expired or was already used");
  expect(complaints.join()).not.toContain("Content Security");
});

test("Cancel shows the refusal, and returnUrl gets no referrer", async () => {
  const { pool } = await notesPool();
  const app = disposed(await startEndpoint(() => new Response("back")));
  const page = await tab();
  await page.goto((await pool.link("ada")).url);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => page.title()).toBe("You did not sign in to notes");

  await page.goto((await pool.link("ada", { service: "notes", returnUrl: `${app.url}/done` })).url);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.waitForURL(`${app.url}/done`);
  expect(app.requests[0]?.headers).not.toHaveProperty("referer");
});

test("names stay text, and a long one fits a phone", async () => {
  const { pool } = await notesPool();
  const name = `${MARKUP}\u202e${"w".repeat(100)}`;
  const { url } = await pool.send("POST", "sign-in", as(MARKUP, { email: name }), {
    service: "notes",
  });
  // Without the page's own policy, which would hide a failure to escape.
  const page = await tab({ bypassCSP: true, viewport: { width: 320, height: 640 } });
  await page.goto(url);
  const text = await page.locator("main").innerText();
  expect([
    text.includes(MARKUP),
    text.includes("\u202e"),
    await page.locator("img").count(),
  ]).toEqual([true, false, 0]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});

test("another site can neither frame the consent page nor send its form", async () => {
  const { pool, provider } = await notesPool();
  const { url } = await pool.link("ada");
  const markup = `<iframe src="${url}"></iframe><form method="post" action="${url}"><button>Win</button></form>`;
  const site = disposed(
    await startEndpoint(() => new Response(markup, { headers: { "content-type": "text/html" } })),
  );
  const page = await tab();
  await page.goto(url);
  // Cookies go with the second, which differs from the pool only in its port.
  for (const address of [otherSite(site.url), site.url]) {
    await page.goto(address);
    expect(await page.frames()[1]?.content()).not.toContain("Continue");
    await page.getByRole("button", { name: "Win" }).click();
    await expect.poll(() => page.title()).toBe("This sign-in was not started here");
  }
  expect(provider.paths).not.toContain("/authorize");
});
