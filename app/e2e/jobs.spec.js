// The jobs that an SEO specialist comes with, end to end.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, sample, test, upload } from "./fixtures.js";
import { CLI } from "./servers.js";

const SHOP = "User-agent: *\nDisallow: /cart/\n";
const addUrls = (page, files) => page.getByLabel("Add files with URLs").setInputFiles(files);

test("prove that a change is safe before release", async ({ app, page }) => {
  await app.open(SHOP);
  await app.go("Compare");
  await expect(page.getByText("nothing to compare yet")).toBeVisible();
  await page
    .getByLabel("Open the new file")
    .setInputFiles(
      upload("new.txt", `${SHOP}Disallow: /%C3%BC\nAllow: /cart/x\nSitemap: https://shop.example/s.xml\n`),
    );
  await expect(page.locator(".area", { hasText: "Now allowed" })).toContainText(
    "Disallow: /cart/ (line 2) → Allow: /cart/x (line 4)",
  );
  await expect(page.getByText("Added: Sitemap")).toBeVisible();
  await addUrls(page, sample("console.zip"));
  await expect(page.getByText("2 of your URLs change verdict")).toBeVisible();
  const csv = String(await app.saved(() => app.button("Export CSV").click())).split("\n");
  expect(csv.slice(1, 3).map((row) => row.split(",").slice(0, 2).join())).toEqual([
    "https://shop.example/%C3%BCr%C3%BCn,disallow",
    "https://shop.example/cart/x,allow",
  ]);
});

test("explain a blocked URL, open just that one, and pin it for CI", async ({ app, page }, info) => {
  await app.open(SHOP, "/cart/help", "/cart/helper");
  await expect(page.locator(".result.open")).toContainText("reads the * group. One rule matches.");
  await app.button("Allow this URL").click();
  await app.apply();
  await app.expectVerdict("/cart/help", "allow");
  await app.expectVerdict("/cart/helper", "disallow");
  await app.button("Pin: must stay allowed").click();
  writeFileSync(info.outputPath("pins"), await app.saved(() => app.button("Export for CI").click()));
  const check = (input) => spawnSync(CLI, ["check", "-", "--pins", info.outputPath("pins")], { input }).status;
  expect([check(await app.download()), check(SHOP)]).toEqual([0, 1]);
  await app.button("Undo").click();
  await app.go("Crawlers");
  await expect(app.alert).toContainText("Broken pin");
});

test("shut off a parameter from the bulk test", async ({ app, page }) => {
  await app.open(SHOP);
  await app.drop("Pages.csv", readFileSync(sample("pages.csv")));
  await expect(page.locator(".tile.disallow .figure")).toHaveText("1");
  await app.button("Folders and parameters").click();
  await app.button("Block the parameter sort").click();
  await expect(app.dialog.locator(".impact")).toContainText(/1 of your URLs changes verdict. That is 1 of \d rows/);
  await app.apply();
  await app.button("Results", page.getByRole("main")).click();
  await expect(page.locator(".tile.disallow")).toHaveText("2✕ Blocked, with 42 clicks");
  await app.go("Build");
  await expect(app.row(3)).toContainText("1 URL");
  await app.expectText(`${SHOP}Disallow: /*?sort=\nDisallow: /*&sort=\n`);
});

test("audit an inherited file: fix, dismiss, tidy, annotate, report", async ({ app, page }) => {
  await app.open("User-agent: *\nAllow: /a/open\nDisallow: /a/\nDisallow: /a/b\nDisallow: admin\nNoindex: /<img>\n");
  await app.button(/A rule that matches no URL/).click();
  await app.button("Repair").click();
  await expect(app.dialog).toContainText("Now blocked");
  await app.apply();
  const report = String(
    await app.saved(async () => [await app.button("Report").click(), await app.button("Download the report").click()]),
  );
  expect(report).toMatch(/Ignored line.*Now blocked.*Googlebot.*&lt;img&gt;/s);
  await page.keyboard.press("Escape");
  await app.button(/Ignored line/).click();
  await app.button("Dismiss").click();
  await app.apply();
  for (const task of ["Tidy", "Annotate"]) {
    await app.button(task).click();
    await expect(app.dialog).toContainText("Identical for every URL and crawler");
    await app.apply();
  }
  await expect(page.getByText("0 errors, 0 warnings, 0 notes, 1 dismissed")).toBeVisible();
  await app.expectText(
    "User-agent: *\n# Overrides Disallow: /a/ | Why:\nAllow: /a/open\nDisallow: /a/\nDisallow: /admin\nNoindex: /<img> # robotsmith-ignore: ignored-line\n",
  );
});

test("set an AI crawler policy", async ({ app, page }) => {
  await app.open(SHOP, "/");
  await app.go("Crawlers");
  const row = (token) => page.getByRole("row").filter({ has: page.getByText(token, { exact: true }) });
  await app.button("Show every crawler").click();
  await app.button("Block all: AI training").click();
  await expect(app.dialog).toContainText("no other crawler's verdicts change");
  await app.apply();
  await expect(row("GPTBot")).toContainText("✕ Blocked");
  await expect(row("Googlebot")).toContainText("Partly open");
  await expect(row("Perplexity-User")).toContainText("cannot stop it");
  await app.button("Block all: AI training").click();
  await expect(app.dialog).toContainText("The file stays as it is");
  await app.button("Cancel").click();
  await app.button("Let it in: GPTBot").click();
  await app.apply();
  await expect(row("GPTBot")).toContainText("Partly open");
});

test("check sitemaps, a page and a log against the rules", async ({ app, page }) => {
  await app.open(`${SHOP}Disallow: /*.css\n`);
  await app.go("Bulk test");
  await app.drop("sitemap.xml.gz", gzipSync(readFileSync(sample("sitemap.xml"))));
  await addUrls(page, ["page.html", "access.log", "crawl.csv", "console.xlsx"].map(sample));
  await expect(page.locator(".loaded")).toHaveCount(5);
  await expect(page.getByText("1 skipped: not a known crawler")).toBeVisible();
  for (const [flag, count] of [
    ["sitemap lists", 1],
    ["a page needs", 2],
    ["crawler fetched", 1],
    ["block hides", 2],
    ["server refuses", 1],
  ]) {
    await app.button(new RegExp(flag)).click();
    await expect(page.locator(".urls-table tbody tr", { hasText: flag })).toHaveCount(count);
    await expect(page.locator(".urls-table tbody tr")).toHaveCount(count);
  }
  await page.getByText("URLs on other hosts").click();
  await page
    .getByLabel("Open the file of https://cdn.example")
    .setInputFiles(upload("robots.txt", "User-agent: *\nDisallow: /b"));
  await expect(app.button(/sitemap lists/)).toContainText("2");
  await addUrls(page, upload("cut.xml", "<urlset><url><loc>/a</loc>"));
  await expect(app.alert).toContainText("cut.xml was not read: it is damaged");
  await expect(page.locator(".loaded")).toHaveCount(6);
});

test("a long list is scrolled, sorted, drilled into and read by another column", async ({ app, page }) => {
  await app.open(SHOP);
  await app.go("Bulk test");
  const rows = Array.from({ length: 300_000 }, (_, n) => `/${n % 3 ? "shop" : "cart"}/${n},/other,${n}\n`);
  await addUrls(page, upload("big.csv", `Address,Canonical,Clicks\n${rows.join("")}`));
  await expect(page.locator(".tile.disallow .figure")).toHaveText("100,000");
  await expect(page.locator("tbody tr").first()).toContainText("/shop/299999");
  await page.locator(".urls-table").evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(page.locator("tbody tr").last()).toContainText("/cart/0");
  await app.button("Folders and parameters").click();
  await app.button(/^cart\//).click();
  await expect(page.locator("tbody tr").first()).toContainText("/cart/299997");
  await app.button("Results", page.getByRole("main")).click();
  await page.getByLabel("URL column").selectOption({ label: "Canonical" });
  await expect(page.locator(".tile.allow .figure")).toHaveText("300,000");
  await expect(page.locator(".loaded")).toHaveCount(1);
});

test("reading can be cancelled, and what was loaded stays", async ({ app, page }) => {
  await app.open(SHOP);
  await app.go("Bulk test");
  await addUrls(page, sample("pages.csv"));
  await expect(page.locator(".loaded")).toHaveCount(1);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const piece = new Blob(['{"url":"/a","agent":"Firefox"}\n'.repeat(100_000)]);
    dataTransfer.items.add(new File(Array(400).fill(piece), "endless.jsonl"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await app.button("Cancel").click();
  await expect(page.locator(".loaded")).toHaveText([/pages\.csv/]);
  await expect(page.locator(".tile .figure").first()).toHaveText("3");
});

test("start from a template and the rule helper, then hand over a link", async ({ app, page, browser }) => {
  await app.open("User-agent: *\nDisallow: /mine\n", "/wp-admin/", "/a.pdf?x");
  await app.button("Templates").click();
  await app.apply();
  await app.button("Rule helper…").click();
  await page.getByLabel("What it covers").selectOption({ label: "this file type" });
  await page.getByLabel("this file type").fill("pdf");
  await expect(app.dialog).toContainText("ends with “.pdf”");
  await app.apply();
  await app.button("Pin: must stay blocked").click();
  await app.button("Share").click();
  const other = await browser.newPage();
  await other.goto(await page.getByLabel("The link").inputValue());
  await expect(other.locator("[data-verdict=disallow]")).toHaveCount(2);
  await expect(other.getByText("must block")).toBeVisible();
  await other.close();
});
