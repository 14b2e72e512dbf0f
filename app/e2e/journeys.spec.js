// Steps across pages, where state can be left behind or the keyboard lose its way.

import { expect, test, upload } from "./fixtures.js";

const LIVE = "User-agent: *\nDisallow: /cart/\nDisallow: /blog\n";
const DRAFT = `${LIVE}Disallow: /products/\n`;
const addUrls = (page, list) => page.getByLabel("Add files with URLs").setInputFiles(upload("urls.txt", list));

test("opening the live file and then the draft never reads as an all-clear", async ({ app, page }) => {
  await app.open();
  await app.pick(upload("live.txt", LIVE));
  await expect(app.status).toContainText("live.txt");
  await app.pick(upload("draft.txt", DRAFT));
  await expect(app.status).toContainText("draft.txt");
  await app.go("Compare");
  await expect(page.getByText("Identical")).toHaveCount(0);
  await app.button("Compare with the file before it").click();
  await expect(page.locator(".area", { hasText: "Now blocked" })).toContainText("/products/");
  await app.pick(upload("third.txt", `${LIVE}Disallow: /help/\n`));
  await expect(page.locator(".area", { hasText: "Now blocked" })).toContainText("/help/");
  await expect(page.locator(".halves").first()).toContainText(/live\.txt.*third\.txt/);
});

test("a download is not compared with the example", async ({ app }) => {
  await app.open();
  await app.button("Delete line 2").click();
  expect(String(await app.saved(() => app.button("Download robots.txt").click()))).toContain("User-agent");
});

test("the bulk filter stays on its rule when lines move", async ({ app, page }) => {
  await app.open(LIVE);
  await app.pick(upload("Table.csv", "URL\n/blog/a\n/blog-news\n/cart/1\n"));
  await app.button(/Disallow: \/blog/).click();
  await app.button("/blog/a").click();
  await expect(page.locator(".result.open > button")).toBeFocused();
  await app.button("Allow this URL").click();
  await app.apply();
  await app.go("Bulk test");
  await expect(page.locator("tbody tr")).toHaveText([/Blocked\/blog-news/]);
  await expect(page.getByText("decided by Disallow: /blog (line 4)")).toBeVisible();
});

test("another origin's file is listed, and can be removed", async ({ app, page }) => {
  await app.open(LIVE);
  await app.go("Bulk test");
  await addUrls(page, "https://a.example/1\nhttps://a.example/2\nhttps://cdn.example/app.js\n");
  await page.getByText("URLs on other hosts").click();
  await page
    .getByLabel(/cdn\.example/)
    .and(page.locator("input"))
    .setInputFiles(upload("robots.txt", "User-agent: *\nDisallow: /\n"));
  await expect(page.locator("tbody tr").last()).toContainText(/Blocked.*by its own robots\.txt/);
  await app.button(/Remove https:..cdn.example.robots.txt/).click();
  await expect(page.locator("tbody tr").last()).toContainText("Other host");
});

test("the keyboard crosses a long file in a few presses", async ({ app, page }) => {
  const rules = Array.from({ length: 300 }, (_, at) => `Disallow: /${at}/\n`);
  await app.openAsList(`User-agent: *\n${rules.join("")}`, "/7/");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByLabel("Pattern on line 2", { exact: true }).focus();
  await press(...Array(60).fill("ArrowDown"), "ArrowUp");
  await expect(page.getByLabel("Pattern on line 61")).toBeFocused();
  await press("Enter");
  await expect(page.getByLabel("Pattern on line 62")).toBeFocused();
  await page.keyboard.type("/ne");
  await press("Escape", "Escape", "w");
  await expect(page.getByLabel("Pattern on line 62")).toHaveValue("/new");
  await press("Escape", "Tab", "Enter");
  await expect(page.locator(".tester textarea")).toBeFocused();
  await app.go("Crawlers");
  await press("Escape", "Enter");
  await expect(page.getByRole("switch").first()).toBeFocused();
});

test("the focus follows into a lesson and into the next dialog", async ({ app, page }) => {
  await app.open(LIVE);
  await app.go("Guide");
  await page.locator(".contents a").nth(3).press("Enter");
  await expect(page.locator(".guide section").nth(3)).toBeFocused();
  await app.button("Share").click();
  await app.button("Embed", app.dialog).press("Enter");
  await expect(app.dialog.getByRole("combobox")).toBeFocused();
});
