// Several sites in one browser: each keeps its own work, whatever arrives late or is pressed twice.

import { App, expect, test, upload } from "./fixtures.js";
import { serve } from "./servers.js";

const file = (path) => `User-agent: *\nDisallow: ${path}\n`;
const CORS = { "access-control-allow-origin": "*" };

test.use({ expectedErrors: /CORS|Failed to load resource/ });

const pattern = (app) => app.page.getByLabel("Pattern on line 2", { exact: true });
const addUrls = (app, ...files) => app.page.getByLabel("Add files with URLs").setInputFiles(files);
const siteRow = (app, name) => app.dialog.locator(".area", { hasText: name });

async function name(app, text) {
  await app.button(/^Switch site/).click();
  await app.page.getByLabel("Name of this site").fill(text);
  await app.page.keyboard.press("Escape");
}

async function switchTo(app, site) {
  await app.button(/^Switch site/).click();
  await app.button("Open", siteRow(app, site)).click();
  await expect(app.dialog).toBeHidden();
}

/** Leaves the second site open. */
async function twoSites(app) {
  await app.open(file("/a"));
  await name(app, "Alpha");
  await app.open(file("/b"));
  await expect(pattern(app)).toHaveValue("/b");
  await name(app, "Beta");
}

/** A host whose answers wait until the test lets them go. */
async function slowHost(text) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { ...(await serve(() => released.then(() => [200, CORS, text]))), release };
}

test("Undo never brings one site's file into another", async ({ app, page }) => {
  await twoSites(app);
  await expect(app.button("Undo")).toBeDisabled();
  await pattern(app).fill("/b/edited");
  await switchTo(app, "Alpha");
  await expect(app.button("Undo")).toBeDisabled();
  await page.keyboard.press("Control+z");
  await page.reload();
  await expect(pattern(app)).toHaveValue("/a");
  await switchTo(app, "Beta");
  await expect(pattern(app)).toHaveValue("/b/edited");
});

test("a file that a template replaces is kept as a version", async ({ app, page }) => {
  await app.open(file("/mine"));
  await app.button("Templates").click();
  await page.getByLabel("Action").selectOption({ label: "Replace this file" });
  await app.apply();
  await page.reload();
  await app.button(/^Switch site/).click();
  await app.button("Restore").click();
  await app.expectText(file("/mine"));
});

test("a word typed into a large file survives an immediate reload", async ({ app, page }) => {
  await app.open(file("/a") + "Disallow: /padding/padding/\n".repeat(400));
  let prompts = 0;
  page.on("dialog", () => prompts++);
  await Promise.all([
    page.waitForEvent("load"),
    pattern(app).evaluate((field) => {
      field.value += "word";
      field.dispatchEvent(new Event("input", { bubbles: true }));
      location.reload();
    }),
  ]);
  expect(prompts).toBe(0);
  await expect(pattern(app)).toHaveValue("/aword");
});

test("another host is another site, whether loaded or pasted, and is listed once", async ({ app, page }) => {
  const [open, closed] = [await serve(() => [200, CORS, file("/live")]), await serve(() => [200, {}, ""])];
  await app.open(file("/mine"), "/mine");
  await app.button("Pin: must stay blocked").click();
  await name(app, "Mine");
  await app.load(open.origin);
  await expect(pattern(app)).toHaveValue("/live");
  await expect(page.getByText("must block")).toHaveCount(0);
  await app.load(closed.origin);
  await page.getByLabel("Paste the file here").fill(file("/pasted"));
  await app.button("Use this text").click();
  await expect(pattern(app)).toHaveValue("/pasted");
  await app.load(open.origin);
  await expect(pattern(app)).toHaveValue("/live");
  await app.button(/^Switch site/).click();
  await expect(app.dialog.locator(".sites .area")).toHaveCount(3);
  await app.button("Open", siteRow(app, "Mine")).click();
  await expect(pattern(app)).toHaveValue("/mine");
  await expect(page.getByText("must block")).toBeVisible();
  for (const host of [open, closed]) host.close();
});

test("a slow Load is filed under its own site, and never lands over newer work", async ({ app }) => {
  const slow = await slowHost(file("/slow"));
  await twoSites(app);
  await app.load(slow.origin);
  await switchTo(app, "Alpha");
  slow.release();
  await expect(app.alert).toContainText("is under Sites");
  await expect(pattern(app)).toHaveValue("/a");
  await switchTo(app, slow.origin);
  await expect(pattern(app)).toHaveValue("/slow");
  slow.close();
});

test("URL files stay with their site", async ({ app, page }) => {
  await twoSites(app);
  await app.go("Bulk test");
  await addUrls(app, upload("beta.txt", "/b/1\n/b/2\n"));
  await expect(page.locator(".tile.disallow .figure")).toHaveText("2");
  await switchTo(app, "Alpha");
  await expect(page.locator(".loaded, .tile")).toHaveCount(0);
  await addUrls(app, upload("alpha.txt", "/a/1\n"));
  await expect(page.locator("tbody tr")).toHaveText([/\/a\/1/]);
  await switchTo(app, "Beta");
  await expect(page.locator("tbody tr")).toHaveText([/\/b\/1/, /\/b\/2/]);
});

test("a link without a file leaves the visitor's site as it was", async ({ app, page }) => {
  await app.open(file("/a"), "/own");
  await page.goto(`${app.url}#url=/a/linked&agent=bingbot`);
  await app.expectVerdict("/a/linked", "disallow");
  await page.reload();
  await expect(page.getByLabel("URLs to test")).toHaveValue("/own");
  await page.goto(`${app.url}#site=https://other.example&url=https://other.example/a`);
  await app.expectVerdict("https://other.example/a", "other-site");
  await switchTo(app, "Untitled");
  await expect(page.getByLabel("Site", { exact: true })).toHaveValue("");
  await expect(page.getByLabel("URLs to test")).toHaveValue("/own");
});

test("a file meant for something else never replaces the draft", async ({ app, page }) => {
  await app.open(file("/a"));
  await pattern(app).fill("/draft");
  await app.go("Bulk test");
  await addUrls(app, upload("urls.txt", "https://a.example/1\nhttps://a.example/2\nhttps://cdn.example/app.js\n"));
  await expect(page.locator("tbody tr").last()).toContainText("Other host");
  await app.drop("robots.txt", file("/app"));
  await app.button("https://cdn.example", app.dialog).click();
  await expect(page.locator("tbody tr").last()).toContainText("Blocked");
  await app.go("Compare");
  await page.getByLabel("Open the new file").setInputFiles(upload("Pages.csv", "URL,Clicks\n/draft,5\n"));
  await expect(page.getByText("1 of your URLs changes verdict")).toBeVisible();
  await app.go("Guide");
  await page.keyboard.press("Control+z");
  await app.paste(file("/pasted"));
  await app.go("Build");
  await app.expectText(file("/draft"));
});

test("a double click removes one thing, and Undo brings it back", async ({ app, page }) => {
  await twoSites(app);
  await app.open(`${file("/1")}Disallow: /2\nDisallow: /3\n`);
  await app.button("Delete line 2").dblclick();
  await app.expectText(`${file("/2")}Disallow: /3\n`);

  await app.go("Bulk test");
  await addUrls(app, upload("one.txt", "/1\n"), upload("two.txt", "/2\n"), upload("three.txt", "/3\n"));
  await expect(page.locator("tbody tr")).toHaveCount(3);
  await app.button("Remove one.txt").dblclick();
  await expect(page.locator(".loaded")).toHaveCount(2);
  await app.button("Undo", app.status).click();
  await expect(page.locator("tbody tr")).toHaveCount(3);

  await app.button(/^Switch site/).click();
  await app.button("Delete", siteRow(app, "Beta")).dblclick();
  await app.button("Undo", siteRow(app, "Beta")).click();
  await app.button("Delete", siteRow(app, "Alpha")).click();
  await app.settled();
  await page.reload();
  await switchTo(app, "Beta");
  await app.button(/^Switch site/).click();
  await expect(siteRow(app, "Alpha")).toHaveCount(0);
});

test("Cancel, pressed twice, stops one file and keeps the others", async ({ app, page }) => {
  const slow = await slowHost("<urlset><url><loc>/late</loc></url></urlset>");
  await app.open(`${file("/a")}Sitemap: ${slow.origin}/sitemap.xml\n`);
  await app.go("Bulk test");
  await addUrls(app, upload("one.txt", "/1\n"));
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await app.button("Fetch the file's 1 sitemap").click();
  await app.button("Cancel").evaluate((button) => [button.click(), button.click()]);
  slow.release();
  await app.settled();
  await expect(page.locator("tbody tr")).toHaveText([/\/1/]);
  slow.close();
});

test("a double click fetches a sitemap once", async ({ app, page }) => {
  let fetches = 0;
  const host = await serve(() => [200, CORS, `<urlset><url><loc>/page-${++fetches}</loc></url></urlset>`]);
  await app.open(`${file("/a")}Sitemap: ${host.origin}/sitemap.xml\n`);
  await app.go("Bulk test");
  await app.button("Fetch the file's 1 sitemap").dblclick();
  await expect(page.locator("tbody tr")).toHaveText([/page-1/]);
  expect(fetches).toBe(1);
  host.close();
});

test("a tab that only downloads leaves the other tab's site whole", async ({ app, context }) => {
  await app.open(file("/a"));
  const second = new App(await context.newPage(), app.url);
  await second.open();
  await second.saved(() => second.button("Download robots.txt").click());
  await second.settled();
  await pattern(app).fill("/edited");
  await app.settled();
  await app.button(/^Switch site/).click();
  await expect(app.dialog.locator(".sites .area")).toHaveCount(1);
  await expect(app.button("Restore")).toHaveCount(1);
});

test("a site that another tab deleted is not opened, and neither is any other", async ({ app, context }) => {
  await twoSites(app);
  await app.button(/^Switch site/).click();
  await expect(siteRow(app, "Alpha")).toBeVisible();
  const second = new App(await context.newPage(), app.url);
  await second.open();
  await second.button(/^Switch site/).click();
  await second.button("Delete", siteRow(second, "Alpha")).click();
  await second.settled();
  await app.button("Open", siteRow(app, "Alpha")).dispatchEvent("click");
  await expect(app.alert).toContainText("deleted in another tab");
  await expect(pattern(app)).toHaveValue("/b");
});

test("the example is never an old file, a template's base or a report", async ({ app, page }) => {
  await app.open();
  await pattern(app).fill("/edited/");
  await app.go("Compare");
  await expect(page.getByText("Open or load an old file")).toBeVisible();
  await app.button("Report").click();
  await expect(app.dialog).toContainText("it has no report");
  await page.keyboard.press("Escape");
  await app.go("Build");
  await app.button("Templates").click();
  await app.apply();
  const downloaded = String(await app.saved(() => app.button("Download robots.txt").click()));
  expect(downloaded).toContain("/wp-admin/");
  expect(downloaded).not.toContain("/products/");
});

test("the browser is asked to keep the sites, and a refusal is told", async ({ app, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      window.wasAsked = true;
      return false;
    };
  });
  await app.open(file("/a"));
  await expect(page.getByText("may clear your sites")).toBeVisible();
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
});

test("the warning about saving goes once saving works again", async ({ app, page }) => {
  await app.open(file("/a"));
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await pattern(app).fill("/b");
  await expect(app.alert).toContainText("not being saved");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await expect(app.alert).not.toContainText("not being saved");
});

test("a worker that dies without a word is replaced", async ({ app, page }) => {
  await app.open(`${file("/a")}Allow: /b\n`);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await page.getByLabel("Pattern on line 3").fill("/a/b");
  await expect(app.row(3)).toContainText("Exception to line 2", { timeout: 30_000 });
});

test("another client's file that replaced the draft can become a site of its own", async ({ app }) => {
  await app.open(file("/a"));
  await name(app, "Alpha");
  await app.pick(upload("robots.txt", file("/other")));
  await expect(pattern(app)).toHaveValue("/other");
  await app.button("Open it as a new site instead").dblclick();
  await expect(app.status).toContainText("as a site of its own");
  await expect(pattern(app)).toHaveValue("/other");

  await app.settled();
  await app.page.reload();
  await expect(pattern(app)).toHaveValue("/other");
  await switchTo(app, "Alpha");
  await expect(pattern(app)).toHaveValue("/a");
});

test("findings for an earlier file are dimmed until the new ones come", async ({ app, page }) => {
  await app.open(file("/a"));
  const findings = page.locator(".answer", { hasText: "What to do" });
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage;
    self.postMessage = (message) => {
      self.release = () => post.call(self, message);
    };
  });
  await pattern(app).fill("/b");
  await expect(findings).toHaveCSS("opacity", "0.4");
  await expect(page.locator(".overview a").first()).toHaveCSS("opacity", "0.4");
  await expect.poll(() => page.workers()[0].evaluate(() => "release" in self)).toBe(true);
  await page.workers()[0].evaluate(() => self.release());
  await expect(findings).toHaveCSS("opacity", "1");
});

test("the field that is typed in stays put when the summary above it grows or shrinks", async ({ app, page }) => {
  await app.open(`${file("/a")}\nUser-agent: Googlebot\nUser-agent: GPTBot\nAllow: /\n`);
  await pattern(app).focus();
  const place = async () => (await pattern(app).boundingBox()).y;
  const start = await place();
  for (const typed of ["/", "/a-long-folder-name/with/more/folders/below/it/and/a/page.html", "/x"]) {
    await pattern(app).fill(typed);
    await app.settled();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(Math.abs((await place()) - start)).toBeLessThan(2);
  }
});
