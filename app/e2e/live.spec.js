// Loading a site's live file, from servers that the tests start.

import { App, expect, test } from "./fixtures.js";
import { serve, serveWithFetcher } from "./servers.js";

const RULES = "User-agent: *\nDisallow: /live\n";

test.use({ expectedErrors: /CORS|Failed to load resource/ });

test("a static host loads a site that allows it, and never takes an error for a file", async ({ app }) => {
  let status = 200;
  const site = await serve(() => [status, { "access-control-allow-origin": "*" }, status === 200 ? RULES : ""]);
  await app.open(undefined, "/live");
  await app.load(site.origin);
  await app.expectVerdict("/live", "disallow");
  status = 503;
  await app.load(site.origin);
  await expect(app.dialog).toContainText("stops crawling for 12 hours");
  await app.expectVerdict("/live", "disallow");
  site.close();
});

test("without CORS there are two other ways in", async ({ app, page, context }) => {
  const html =
    '<meta name="robots" content="noindex"><link rel="icon" href="data:,"><script src="/live/app.js"></script>';
  const site = await serve((path) =>
    path === "/robots.txt"
      ? [200, {}, RULES]
      : [
          200,
          { "content-type": "text/html", "content-security-policy": "require-trusted-types-for 'script'" },
          path === "/live/page" ? html : "",
        ],
  );
  await app.open(undefined, "/live");
  await app.load(site.origin);
  await expect(app.dialog).toContainText("cannot tell that from a network fault");
  const bookmarklet = await app.dialog.getByRole("link", { name: "Test in Robotsmith" }).getAttribute("href");
  await page.getByLabel("Paste the file here").fill(RULES);
  await app.button("Use this text").click();
  await app.expectVerdict("/live", "disallow");

  await page.goto(`${site.origin}/live/page`);
  // Under Trusted Types the page itself may not follow a javascript: link, as a bookmark can.
  const [session, expression] = [
    await context.newCDPSession(page),
    decodeURIComponent(bookmarklet.replace("javascript:", "")),
  ];
  const [opened] = await Promise.all([
    context.waitForEvent("page"),
    session.send("Runtime.evaluate", { expression, userGesture: true }),
  ]);
  await expect(opened.getByRole("button", { name: /a page needs/ })).toBeVisible();
  await expect(opened.getByRole("button", { name: /block hides/ })).toBeVisible();
  site.close();
});

test("robotsmith serve fetches the file, its sitemaps, and what bots are served", async ({ app: { page } }) => {
  const site = await serve((path, { headers }) => {
    if (path === "/index.xml")
      return [200, {}, `<sitemapindex><sitemap><loc>${site.origin}/1.xml</loc></sitemap></sitemapindex>`];
    if (path === "/1.xml") return [200, {}, `<urlset><url><loc>${site.origin}/live/1</loc></url></urlset>`];
    if (headers["user-agent"].includes("bingbot")) return [403, {}, ""];
    return [
      200,
      {},
      headers["user-agent"].includes("GPTBot")
        ? "User-agent: *\nDisallow: /\n"
        : `${RULES}Sitemap: ${site.origin}/index.xml\n`,
    ];
  });
  const served = await serveWithFetcher("--allow-private");
  const app = new App(page, served.url);
  try {
    await app.open();
    await app.load(site.origin);
    await expect(app.dialog).toContainText(
      /bingbot failed \(403\). That is inconclusive.*GPTBot is served a different file/,
    );
    await page.keyboard.press("Escape");
    await app.go("Bulk test");
    await app.button("Fetch the file's 1 sitemap").click();
    await app.button("Fetch its 1 sitemap").click();
    await expect(app.button(/sitemap lists/)).toBeVisible();
    await expect(page.getByText("Read so far: 1 of its 1 sitemaps")).toBeVisible();
  } finally {
    served.close();
    site.close();
  }
});
