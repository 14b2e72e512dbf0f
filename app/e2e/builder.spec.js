// The builder does only what was asked, and never drops the focus.

import { expect, test, upload } from "./fixtures.js";

const TWO_GROUPS = "User-agent: *\nDisallow: /a\nDisallow: /b\n\nUser-agent: Googlebot\nDisallow: /g\n";
const long = (rules) =>
  `User-agent: *\n${Array.from({ length: rules }, (_, n) => `Disallow: /folder-${n}/\n`).join("")}\nUser-agent: b\nDisallow: /b\n`;

const hasFocus = (page) => page.evaluate(() => document.activeElement !== document.body);

test("after a row is deleted, ↓ moves no rule", async ({ app, page }) => {
  await app.open(TWO_GROUPS);
  await app.button("Delete line 2").click();
  await expect(app.button("Delete line 2")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await app.expectText(TWO_GROUPS.replace("Disallow: /a\n", ""));
});

test("a drop far outside the list moves nothing", async ({ app, page }) => {
  await app.open(TWO_GROUPS);
  await app.row(2).locator(".grip").hover();
  await page.mouse.down();
  await app.row(6).hover({ force: true });
  await page.mouse.move(1300, 600, { steps: 4 });
  await page.mouse.up();
  await app.expectText(TWO_GROUPS);
});

test("an unfinished row or group stays out of the download", async ({ app }) => {
  await app.open(TWO_GROUPS);
  await app.button("+ Add rule").first().click();
  await app.button("+ Add group").click();
  expect(String(await app.saved(() => app.button("Download robots.txt").click()))).toBe(TWO_GROUPS);
});

test("a row stays while it is retyped, in a search or in the crawler's order", async ({ app, page }) => {
  await app.openAsList(long(200));
  const search = page.getByLabel("Find a rule");
  await search.fill("folder-150");
  const field = page.getByLabel("Pattern on line 152");
  await field.fill("");
  await page.keyboard.type("/other");
  await expect(field).toHaveValue("/other");
  await expect(page.locator(".row.head")).toHaveCount(2);
  await search.fill("nowhere");
  await expect(page.getByText("No line holds “nowhere”.")).toBeVisible();
  await app.open(TWO_GROUPS);
  await expect(search).toBeHidden();
  await page.locator(".columns select").first().selectOption({ index: 2 });
  await page.getByLabel("Pattern on line 6").fill("");
  await page.keyboard.type("/retyped");
  await expect(page.getByLabel("Pattern on line 6")).toHaveValue("/retyped");
});

test("the focus survives scrolling away, New site and Block on a parameter", async ({ app, page }) => {
  await app.openAsList(long(2000));
  await page.getByLabel("Pattern on line 2", { exact: true }).focus();
  await page.locator(".rules").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(app.row(2001)).toBeVisible();
  await expect(page.getByLabel("Pattern on line 2", { exact: true })).toBeFocused();

  await app.button(/^Switch site/).click();
  await app.button("Close", app.dialog).click();
  await expect(app.button(/^Switch site/)).toBeFocused();
  await app.button(/^Switch site/).click();
  await app.button("New site").click();
  await expect(app.dialog).toBeHidden();
  await expect.poll(() => hasFocus(page)).toBe(true);

  await app.go("Bulk test");
  await page.getByLabel("Add files with URLs").setInputFiles(upload("urls.txt", "/a?sort=1\n/b?sort=2\n"));
  await app.button("Folders and parameters").click();
  await app.button("Block the parameter sort").click();
  await app.apply();
  await app.settled();
  await expect.poll(() => hasFocus(page)).toBe(true);
});

test("holding ↓ on a grip in a large file asks the worker only a few questions", async ({ app, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.asked = 0;
    Worker.prototype.postMessage = function (...message) {
      window.asked++;
      postMessage.apply(this, message);
    };
  });
  await app.openAsList(long(10_000));
  await app.row(2).locator(".grip").focus();
  const before = await page.evaluate(() => window.asked);
  for (let presses = 0; presses < 60; presses++) await page.keyboard.down("ArrowDown");
  await app.settled();
  await expect(page.getByLabel("Pattern on line 62")).toHaveValue("/folder-0/");
  expect((await page.evaluate(() => window.asked)) - before).toBeLessThan(30);
});
