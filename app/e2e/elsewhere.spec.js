// Beyond Chromium and the app's own pages: docs generators, Firefox, and the JavaScript API in a browser.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import puppeteer from "puppeteer-core";
import { expect, test } from "./fixtures.js";
import { files, ROOT, serve } from "./servers.js";

const FILE =
  "User-agent: *\n# A comment, not a heading\nDisallow: /*/private/*\n\nUser-agent: Googlebot-Image\nAllow: /\n";

const GENERATORS = {
  mdBook: {
    command: ["mdbook", "build"],
    page: "src/page.md",
    built: "book",
    sources: { "book.toml": "[book]\ntitle = 'Docs'\n", "src/SUMMARY.md": "- [Page](page.md)\n" },
  },
  MkDocs: {
    command: ["mkdocs", "build", "--quiet"],
    page: "docs/index.md",
    built: "site",
    sources: { "mkdocs.yml": "site_name: Docs\ntheme: { name: mkdocs, highlightjs: false }\n" },
  },
};

for (const [name, { command, page: pagePath, built, sources }] of Object.entries(GENERATORS)) {
  test(`@ci the documented recipe survives ${name}`, async ({ app, page }, info) => {
    const recipe = readFileSync(join(ROOT, "docs/widget.md"), "utf8")
      .split("### mdBook and MkDocs")[1]
      .match(/```html\n(.*?)```/s)[1];
    const markdown = `# Page\n\nBefore.\n\n${recipe.replace("https://docs.example.com/robotsmith/", app.url)}\nAfter.\n`;
    for (const [path, text] of Object.entries({ ...sources, [pagePath]: markdown })) {
      mkdirSync(dirname(info.outputPath(path)), { recursive: true });
      writeFileSync(info.outputPath(path), text);
    }
    execFileSync(command[0], command.slice(1), { cwd: info.outputPath(), stdio: "pipe" });
    const docs = await serve(files(info.outputPath(built), "/", {}));
    await page.goto(docs.origin);
    await app.expectVerdict("/en/private/a", "disallow");
    await app.button("Text").click();
    await expect(page.getByLabel("robots.txt", { exact: true })).toHaveValue(FILE);
    await page.getByLabel("URLs to test").fill("");
    await page.keyboard.type("/s/private/?n");
    await app.expectVerdict("/s/private/?n", "disallow");
    docs.close();
  });
}

test("@ci the main job runs in Firefox", async ({ site }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1360, height: 900 },
  });
  try {
    const page = await browser.newPage();
    await page.goto(
      `${site.url}#${new URLSearchParams({ robots: "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/\n", url: "/wp-admin/edit.php" })}`,
    );
    await page.waitForSelector("[data-verdict=allow]");
    await page.focus("[data-line='3'] .value");
    await page.keyboard.press("End");
    await page.keyboard.type("admin-ajax.php");
    await page.waitForSelector("[data-verdict=disallow]");
    await page.waitForSelector(".rules:not(.stale) [data-line='3'][data-conflict] .badge.info");
    const [from, to] = await Promise.all(
      [3, 2].map(async (line) => (await page.$(`[data-line='${line}'] .grip`)).boundingBox()),
    );
    await page.mouse.move(from.x + 12, from.y + 14);
    await page.mouse.down();
    await page.mouse.move(to.x + 12, to.y + 2, { steps: 5 });
    await page.mouse.up();
    await page.waitForSelector(".toast");
    await page.reload();
    await page.waitForSelector("[data-line='2'][data-conflict]");
    expect(await page.$eval("[data-line='2'] .value", (field) => field.value)).toBe("/wp-admin/admin-ajax.php");
  } finally {
    await browser.close();
  }
});

test("the JavaScript API runs in a browser", async ({ page }) => {
  const server = await serve(files(join(ROOT, "target/npm"), "/", {}));
  await page.goto(`${server.origin}/package.json`);
  const results = await page.evaluate(
    async (file) => (await import("/index.js")).test(file, ["/en/private/a", "/"]),
    FILE,
  );
  expect(results.map(({ verdict }) => verdict)).toEqual(["disallow", "allow"]);
  server.close();
});
