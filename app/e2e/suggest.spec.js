// Roles, what a change costs, suggested rules, and redirect maps.

import { expect, test, upload } from "./fixtures.js";

const FILE = "User-agent: *\nDisallow: /tmp/\n";
const each = (items, make) => items.flatMap(make);
const LISTS = ["/boots/", "/hats/", "/coats/", "/bags/"];
const BRANDS = ["acme", "zed", "lumo"];
const good = each(LISTS, (list) => [list, ...BRANDS.map((brand) => `${list}?brand=${brand}`)]);
const waste = each(LISTS, (list) =>
  each(BRANDS, (brand) => [`${list}?brand=${brand}&brand=vela`, `${list}?sort=${brand}`]),
);
const CRAWL = [
  "Address,Status Code,Indexability,Indexability Status",
  ...good.map((url) => `${url},200,Indexable,`),
  ...waste.map((url) => `${url},200,Non-Indexable,Canonicalised`),
].join("\n");
const CLICKS = ["Top pages,Clicks", ...good.map((url) => `${url},100`)].join("\n");

async function withFiles(app) {
  await app.open(FILE);
  await app.go("Bulk test");
  await app.drop("crawl.csv", CRAWL);
  await app.drop("Pages.csv", CLICKS);
  await expect(app.page.getByText("kept with the site")).toBeVisible();
  await app.settled();
}

test("from dropped files to a downloaded file that spares one filter", async ({ app, page }) => {
  await withFiles(app);
  await app.button("Suggested rules").click();
  const after = page.locator(".crawlable").last();
  await expect(after).toContainText("17");
  await page.getByLabel("Sorting: sort").uncheck();
  await expect(after).toContainText("29");
  await app.button("Folders and parameters").click();
  await app.button("Suggested rules").click();
  await expect(page.getByLabel("Sorting: sort")).not.toBeChecked();
  await page.getByLabel("Sorting: sort").check();
  await app.expectAccessible();
  await app.button("Preview 3 new rules…").click();
  await expect(app.dialog.locator(".cost")).toContainText("blocks none of your 16 protected URLs");
  await app.apply();
  await expect(page.getByText("There is nothing to suggest")).toBeVisible();
  await app.button("Download robots.txt").click();
  await app.settled();
  const file = String(await app.saved(() => app.button("Download", app.dialog).click()));
  expect(file).toContain("# Combined filters: brand\nDisallow: /*&brand=\n");
  expect(file).toContain("# Sorting: sort\nDisallow: /*?sort=\nDisallow: /*&sort=\n");
});

test("blocking a parameter says what it costs first, and offers the exceptions", async ({ app }) => {
  await withFiles(app);
  await app.button("Folders and parameters").click();
  await app.button("Block the parameter brand").click();
  await expect(app.dialog.locator(".cost")).toContainText("1,200 clicks (75%)");
  await app.button("Add exceptions that spare them").click();
  await expect(app.dialog.locator(".cost")).toContainText("blocks none");
  await expect(app.dialog).toContainText("Allow: /*?brand=acme$");
  await app.apply();
  await expect(app.alert).toBeEmpty();
});

test("a file that must stay open guards the site after a reload, and goes to CI", async ({ app, page }) => {
  await withFiles(app);
  await page.reload();
  await expect(page.getByText("Before the reload you also had: crawl.csv")).toBeVisible();
  await app.go("Build");
  await page.getByLabel("Pattern on line 2").fill("/hats/");
  await app.go("Guide");
  await expect(app.alert).toContainText("4 URLs that must stay open are blocked");
  await app.button("See the URLs").click();
  await expect(page.locator(".urls-table tbody tr")).toHaveCount(4);
  expect(String(await app.saved(() => app.button("Export for CI").click()))).toContain("allow    /hats/ Googlebot\n");

  await app.button("Share").click();
  await expect(app.dialog).toContainText("This copy leaves out: Pages.csv.");
  const project = await app.saved(() => app.button("Project file").click());
  const other = await (await page.context().browser().newContext()).newPage();
  await other.goto(app.url);
  await other.getByLabel("Open robots.txt", { exact: true }).setInputFiles(upload("shop.robotsmith", project));
  await expect(other.getByRole("alert").first()).toContainText("4 URLs that must stay open are blocked");
});

test("a redirect map is no-go until both hosts' files leave it open", async ({ app, page }) => {
  await app.open(FILE);
  await app.go("Bulk test");
  await app.drop("map.csv", "Old URL,New URL\nhttps://old.example/a/1,https://new.example/1\n");
  await expect(page.getByText("No-go: 1 URL was not tested")).toBeVisible();
  await page.getByText("URLs on other hosts").click();
  await page
    .getByLabel("Open the file of https://old.example")
    .setInputFiles(upload("robots.txt", "User-agent: *\nDisallow: /a/"));
  await expect(page.getByText("No-go: 1 old URL is blocked")).toBeVisible();
});
