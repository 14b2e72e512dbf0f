// The first minute: checking a URL, starting a file, and what the file does to the site.

import { expect, test, upload } from "./fixtures.js";
import { serve } from "./servers.js";

const RULES = "User-agent: *\nDisallow: /cart/\n\nUser-agent: OAI-SearchBot\nDisallow: /\n";

test.use({ expectedErrors: /CORS|Failed to load resource/ });

async function check(app, url) {
  await app.page.getByLabel("URL to check").fill(url);
  await app.button("Check").click();
}

test("where the file cannot be fetched, it is pasted in place and the URL is answered", async ({ app, page }) => {
  const host = await serve(() => [200, {}, RULES]);
  await app.open();
  await check(app, `${host.origin}/cart/1`);
  await page.getByLabel("Paste the file here").fill(RULES);
  await expect(app.dialog).toBeHidden();
  await app.button("Use this text").click();
  await expect(page.locator(".checked")).toContainText("blocked for Googlebot");
  await app.expectVerdict("/cart/1", "disallow");
  host.close();
});

test("a second check answers from the live file and leaves an edited draft alone", async ({ app, page }) => {
  const host = await serve(() => [200, { "access-control-allow-origin": "*" }, RULES]);
  await app.open();
  await check(app, `${host.origin}/about`);
  await expect(page.locator(".checked")).toContainText("open to Googlebot");
  await page.getByLabel("Pattern on line 2").fill("/edited/");
  await check(app, `${host.origin}/cart/1`);
  await expect(page.locator(".checked")).toContainText("blocked for Googlebot");
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/edited/");
  host.close();
});

test("a new file starts from a few choices", async ({ app, page }) => {
  await app.open();
  await app.button("Start a new file").click();
  await page.getByLabel("Platform").selectOption({ label: "WordPress" });
  await page.getByLabel("Block crawlers that train AI models").check();
  await page.getByLabel("Address of the sitemap").fill("https://shop.example/sitemap.xml");
  await app.button("Create the file").click();
  await expect(page.locator(".overview")).toContainText(/AI training\s*Blocked/);
  expect(String(await app.saved(() => app.button("Download robots.txt").click()))).toMatch(
    /wp-admin.*GPTBot.*Sitemap: https:\/\/shop.example\/sitemap.xml\n$/s,
  );
});

test("blocked clicks reach the summary and head the list of what to do", async ({ app, page }) => {
  await app.open(RULES);
  await expect(page.locator(".overview")).toContainText("OAI-SearchBot cannot crawl");
  await app.go("Bulk test");
  await page.getByLabel("Add files with URLs").setInputFiles(upload("Pages.csv", "URL,Clicks\n/cart/1,1200\n/a,5\n"));
  await app.go("Build");
  await expect(page.locator(".overview")).toContainText("1,200 clicks");
  await expect(page.locator(".findings .entry").first()).toContainText("Pages with clicks are blocked");
});
