// <robots-tester> on another origin's page.

import { expect, test } from "./fixtures.js";
import { serve, serveWithFetcher } from "./servers.js";

const RULES = "\n    User-agent: *\n    Disallow: /private/\n    Allow: /private/open.html\n  ";
const element = (attributes = "") =>
  `<robots-tester urls="/private/a /private/open.html" ${attributes}>${RULES}</robots-tester>`;

let host;
test.afterEach(() => host?.close());

async function show(page, body) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title><link rel="icon" href="data:,">
    <style>button, div { color: red; letter-spacing: 9px }</style><main><h1>Docs</h1>${body}</main>`;
  host = await serve(() => [200, { "content-type": "text/html" }, html]);
  await page.goto(host.origin);
}

const script = (app) => `<script type="module" src="${app.url}embed.js"></script>`;

test("it edits, emits, resets and follows its attributes, leaving the host alone", async ({ app, page }) => {
  await show(page, `${script(app)}<div style="width: 360px">${element()}</div>`);
  const widget = page.locator("robots-tester");
  await app.expectVerdict("/private/open.html", "allow");
  await expect(app.row(3)).toContainText("Exception to line 2");
  expect(await page.evaluate(() => [document.activeElement.tagName, localStorage.length, location.hash])).toEqual([
    "BODY",
    0,
    "",
  ]);
  expect(await widget.evaluate(({ scrollWidth }) => scrollWidth)).toBe(360);
  await expect(app.button("Reset")).toHaveCSS("letter-spacing", "normal");

  const changed = page.evaluate(
    () => new Promise((resolve) => addEventListener("change", ({ detail }) => resolve(detail.value))),
  );
  await app.button("Delete line 3").click();
  expect(await changed).toBe("User-agent: *\nDisallow: /private/\n");
  await widget.evaluate((element) => element.parentElement.append(element));
  await app.expectVerdict("/private/open.html", "disallow");
  expect(await page.getByRole("link", { name: "Open in Robotsmith" }).getAttribute("href")).toContain(
    `${app.url}#robots=User-agent`,
  );
  await app.button("Reset").click();
  await app.expectVerdict("/private/open.html", "allow");

  await widget.evaluate((element) => {
    for (const pair of Object.entries({
      agent: "AdsBot-Google",
      urls: "/private/b",
      lang: "tr",
      view: "text",
      readonly: "",
      theme: "dark",
    }))
      element.setAttribute(...pair);
  });
  await expect(page.locator("[data-url='/private/b']")).toContainText("İzin verildi");
  await expect(page.getByLabel("robots.txt", { exact: true })).not.toBeEditable();
  await app.expectAccessible();
});

test("many share one download, made when the first nears the viewport", async ({ app, page }) => {
  const downloads = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  await show(page, `${script(app)}<div style="height: 4000px"></div>${element('lang="tr"')}${element()}`);
  await page.evaluate(() =>
    customElements
      .whenDefined("robots-tester")
      .then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
  );
  expect(downloads).toEqual([]);
  await page.locator("robots-tester").last().scrollIntoViewIfNeeded();
  await expect(page.locator("[data-url='/private/a'] .verdict")).toHaveText([/Engellendi/, /Blocked/]);
  expect(downloads).toHaveLength(1);
});

test("the Embed dialog's snippets reproduce the file, markup and all", async ({ app, page }) => {
  const file = "User-agent: *\n\n# </pre><script>alert(1)</script> &amp; {{ x }}\nDisallow: /a\n";
  await app.open(file, '/a"b');
  await app.button("Share").click();
  await app.button("Embed").click();
  await expect(page.frameLocator("iframe").locator("[data-verdict=disallow]")).toBeVisible();
  const inline = await page.getByLabel("Snippet").inputValue();
  await app.dialog.getByRole("combobox", { name: "Embed" }).selectOption({ index: 1 });
  await expect(page.getByLabel("Snippet")).toHaveValue(/<iframe/);
  await show(page, inline + (await page.getByLabel("Snippet").inputValue()));
  for (const place of [page, page.frameLocator("iframe")]) {
    await page.locator("iframe").scrollIntoViewIfNeeded();
    await app.button("Text", place).click();
    await expect(place.getByLabel("robots.txt", { exact: true })).toHaveValue(file);
    await expect(place.locator("[data-verdict=disallow]")).toHaveAttribute("data-url", '/a"b');
  }
});

test("both snippets give the app's lines, verdicts and language, from `robotsmith serve` too", async ({
  app,
  page,
}) => {
  const file = "\n\nUser-agent: *\n\u00a0Disallow: /a\nDisallow: /b\n";
  const urls = ["https://a.example/a", "https://a.example/b", "https://other.example/b"];
  const expectVerdicts = async (place) => {
    for (const [position, verdict] of ["allow", "disallow", "other-site"].entries())
      await expect(place.locator(`[data-url="${urls[position]}"]`)).toHaveAttribute("data-verdict", verdict);
    await expect(place.locator(`[data-url="${urls[1]}"]`)).toContainText(/Engellendi.*5/);
  };
  const served = await serveWithFetcher();
  const link = new URLSearchParams({ robots: file, site: "https://a.example", lang: "tr" });
  for (const url of urls) link.append("url", url);
  await page.goto(`${served.url}#${link}`);
  await expectVerdicts(page);
  await app.button("Paylaş").click();
  await app.button(/^Göm|^Yerleştir/).click();
  const snippet = app.dialog.locator("textarea");
  await expect(snippet).toHaveValue(/<robots-tester/);
  const inline = await snippet.inputValue();
  await app.dialog.getByRole("combobox").first().selectOption({ index: 1 });
  await expect(snippet).toHaveValue(/<iframe/);
  await show(page, inline + (await snippet.inputValue()));
  await expectVerdicts(page);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expectVerdicts(page.frameLocator("iframe"));
  served.close();
});

test.describe(() => {
  test.use({ expectedErrors: /RuntimeError/ });

  test("after a panic every widget starts again with its edits", async ({ app, page }) => {
    await show(page, `${script(app)}${element()}${element('lang="tr"')}`);
    const [english, turkish] = await page.locator("robots-tester").all();
    await english.getByLabel("Pattern on line 3").fill("/private/a");
    await expect(turkish).toContainText("İzin verildi");
    await app.trapInNextEdit();
    await app.button("Delete line 2").click();
    await expect(english.getByRole("status")).toContainText("started again");
    await expect(turkish.getByRole("status")).toContainText("yeniden başladı");
    await expect(english.getByLabel("Pattern on line 3")).toHaveValue("/private/a");
    await app.button("Delete line 2").click();
    await expect(english.locator("[data-verdict=allow]")).toHaveCount(2);
  });
});

test("the compact form is about 250 px high, with its verdicts", async ({ app, page }) => {
  const compact = element("compact").replace("Allow:", "Disallow: /tmp/\nAllow:");
  await show(page, `${script(app)}<div style="width: 700px">${compact}</div>`);
  await app.expectVerdict("/private/open.html", "allow");
  expect((await page.locator("robots-tester").boundingBox()).height).toBeLessThan(270);
});

test("an iframe of the usual height shows a verdict, however long the file", async ({ app, page }) => {
  const robots = `User-agent: *\n${Array.from({ length: 30 }, (_, n) => `Disallow: /${n}/\n`).join("")}`;
  await page.setViewportSize({ width: 700, height: 520 });
  await page.goto(`${app.url}embed.html#${new URLSearchParams({ robots, url: "/1/" })}`);
  await expect(page.locator("[data-verdict] .verdict")).toBeInViewport({ ratio: 1 });
});
