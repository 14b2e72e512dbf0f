// A long file: the outline, its conflicts, several rules at once, and the report.

import { expect, test, upload } from "./fixtures.js";

const LOCALES = ["", "/de", "/fr"];
const rules = (line) => LOCALES.map((locale) => line.replace(": ", `: ${locale}`)).join("\n");
const LONG = [
  "User-agent: *\nDisallow: /*?order=",
  ...Array.from({ length: 30 }, (_, n) => rules(`Disallow: /folder${n}/`)),
  rules("Allow: /folder7/open/"),
  "Allow: /folder9/a.pdf$\n\nUser-agent: GPTBot\nDisallow: /\n",
].join("\n");

test("a long file opens as an outline in which a hidden rule can be edited", async ({ app, page }) => {
  await app.open(LONG, "/de/folder0/x");
  await expect(app.button("Outline")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".rules")).toContainText("The whole site is blocked for GPTBot");
  await expect(app.row(4)).toBeHidden();
  await app.button("▸ 2 copies", app.row(3)).click();
  await page.getByLabel("Pattern on line 4", { exact: true }).fill("/elsewhere/");
  await app.expectVerdict("/de/folder0/x", "allow");
  await page.getByLabel("URLs to test").click();
  await app.settled();
  await expect(app.row(4)).toBeVisible();
  await app.expectAccessible();
});

test("each view steps through the conflicts, the surprising one first", async ({ app, page }) => {
  await app.open(LONG);
  for (const view of ["Outline", "Rules", "Text"]) {
    await app.button(view).click();
    await app.button("Next conflict").click();
    await expect(page.locator(".stepper")).toContainText("Conflict 1 of 2");
    await expect(page.locator(".conflict").first()).toContainText("Disallow: /*?order= (line 2)");
    await expect(page.locator(".conflict").first()).toBeInViewport();
    await app.button("Previous conflict").click();
    await expect(page.locator(".stepper")).toContainText("Conflict 2 of 2");
  }
  await expect(page.locator(".findings")).toContainText("The same mistake stands on 2 more lines.");
});

test("all of a rule's conflicts can be shown", async ({ app, page }) => {
  const allows = Array.from({ length: 12 }, (_, n) => `Allow: /a/${n}/`).join("\n");
  await app.open(`User-agent: *\nDisallow: /a/\n${allows}\n`);
  await app.button("Explain line 2").click();
  await app.button("Show all 12 conflicts").click();
  await expect(page.locator(".conflict")).toHaveCount(12);
});

test("a range of rules moves to another group, and one Undo takes it back", async ({ app, page }) => {
  const file = "User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\nDisallow: /d\n\nUser-agent: x\nDisallow: /x\n";
  await app.open(file);
  await page.getByLabel("Select line 2").click();
  await page.getByLabel("Select line 4").click({ modifiers: ["Shift"] });
  await page.getByLabel("Move to group…").selectOption({ label: "x (line 7)" });
  await app.expectText(
    "User-agent: *\nDisallow: /d\n\nUser-agent: x\nDisallow: /x\nDisallow: /a\nDisallow: /b\nDisallow: /c\n",
  );
  await app.button("Undo").click();
  await app.expectText(file);
});

test("the report opens with the note and the actions, and prints to a few pages", async ({ app, page }) => {
  await app.open(LONG, ...Array.from({ length: 12 }, (_, n) => `/folder${n}/a-rather-long-name-of-a-page-${n}`));
  await app.button("Report").click();
  await page.getByLabel("Your own note for page one").fill("Ask <b>Ops</b> first.");
  const html = String(await app.saved(() => app.button("Download the report").click()));
  const report = await page.context().newPage();
  await report.setContent(html);
  await expect(report.locator(".first-page")).toContainText(/An Allow opens more.*Ask <b>Ops<\/b> first\./s);
  const pages = String(await report.pdf({ format: "A4" })).match(/\/Type \/Page\b/g);
  expect(pages.length).toBeLessThanOrEqual(5);
  await report.setViewportSize({ width: 688, height: 900 });
  expect(await report.evaluate(() => document.documentElement.scrollWidth)).toBe(688);
});

test("the report's note lasts through a reload, and one that was kept beside its draft is taken in", async ({
  app,
  page,
}) => {
  await app.open("User-agent: *\nDisallow: /a\n", "https://shop.example/a");
  await page.evaluate(() => localStorage.setItem(`robotsmith.note.${sessionStorage["robotsmith.draft"]}`, "Earlier"));
  const note = page.getByLabel("Your own note for page one");
  await app.button("Report").click();
  await expect(note).toHaveValue("Earlier");
  await note.fill("Later");
  await page.reload();
  await app.button("Report").click();
  await expect(note).toHaveValue("Later");
  const html = String(await app.saved(() => app.button("Download the report").click()));
  expect(html).toContain("<h1>Crawling report for https://shop.example</h1>");
});

test("a purpose's switch blocks its crawlers once the preview is applied", async ({ app, page }) => {
  await app.open("User-agent: *\nDisallow: /a\n");
  await app.go("Crawlers");
  await expect(page.locator("tbody tr")).toHaveCount(12);
  const training = page.getByRole("switch", { name: "AI training: may crawl" });
  await training.click();
  await app.apply();
  await expect(training).toHaveAttribute("aria-checked", "false");
});

test("a Turkish visitor gets a Turkish example and templates, after a reload too", async ({ app, page }) => {
  await page.goto(`${app.url}#lang=tr`);
  await expect(page.getByLabel("4. satırdaki desen")).toHaveValue("/urunler/");
  await page.reload();
  await app.button("Şablonlar").click();
  await expect(app.dialog).toContainText("# Yönetim paneli.");
});

test("a link to a late lesson lands on it", async ({ app, page }) => {
  await page.goto(`${app.url}#page=guide/indexing`);
  await expect(page.locator("#guide-indexing [data-verdict]").first()).toBeVisible();
  await page.waitForTimeout(500);
  expect(Math.abs((await page.locator("#guide-indexing").boundingBox()).y)).toBeLessThan(30);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every control is 40 px high and wide, and no badge is cut", async ({ app, page }) => {
    await app.open();
    await app.pick(upload("robots.txt", LONG));
    for (const view of ["Outline", "Rules"]) {
      await app.button(view).click();
      await app.settled();
      const faults = await page.evaluate(() => {
        const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
        const small = shown("button, select, nav a, summary, .select, input[type=text]").filter(
          (control) => Math.min(control.offsetWidth, control.offsetHeight) < 40,
        );
        const cut = shown(".badge").filter((badge) => badge.scrollWidth > badge.clientWidth + 1);
        return [...small, ...cut].slice(0, 5).map((one) => one.outerHTML);
      });
      expect(faults).toEqual([]);
    }
  });
});
