// The Sites page and Publish, against hosts on loopback.

import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test, upload } from "./fixtures.js";
import { CLI, serve, serveWithFetcher } from "./servers.js";

const OPEN = "User-agent: *\nDisallow: /cart/\n";
const CLOSED = "User-agent: *\nDisallow: /\n";

let servers = [];
test.afterEach(() => {
  for (const server of servers) server.close();
  servers = [];
});

/** A host whose answer a test can change. */
async function host(body, status = 200) {
  const state = { body, status, headers: {}, wait: undefined };
  const server = await serve(async () => {
    await state.wait;
    return [state.status, state.headers, state.body];
  });
  servers.push(server);
  return Object.assign(state, { origin: server.origin });
}

const rowOf = (app, { origin }) => app.page.getByRole("row").filter({ has: app.button(origin) });

async function addSites(app, list, { withFetcher = true } = {}) {
  if (withFetcher) {
    servers.push(await serveWithFetcher("--allow-private"));
    app.url = servers.at(-1).url;
  }
  await app.open();
  await app.go("Sites");
  await app.button("Add sites…").click();
  await app.dialog.getByLabel("Hosts").fill(list.join("\n"));
  await app.dialog.getByLabel("Client").fill("Linen");
  await app.button("Add", app.dialog).click();
  await expect(app.dialog).toBeHidden();
  await app.settled();
}

async function approve(app, ...hosts) {
  for (const one of hosts) {
    await app.button("Approve", rowOf(app, one)).click();
    await expect(rowOf(app, one)).toHaveAttribute("data-state", "same");
  }
}

test("Check all puts the worst first, waits for no slow host, and never calls a failure the same", async ({
  app,
  page,
}) => {
  const [shop, staging, failing, slow, moved] = await Promise.all(
    [OPEN, CLOSED, OPEN, OPEN, OPEN].map((file) => host(file)),
  );
  await addSites(app, [shop.origin, `${staging.origin} staging`, failing.origin, slow.origin, moved.origin]);
  await approve(app, shop, staging, failing, slow, moved);

  let answer;
  Object.assign(slow, { wait: new Promise((resolve) => (answer = resolve)), body: `${OPEN}# A remark\n` });
  Object.assign(moved, { status: 301, headers: { location: `${staging.origin}/robots.txt` } });
  [shop.body, staging.body, failing.status] = [CLOSED, OPEN, 503];
  await app.button("Check all").dblclick();
  await expect(page.getByText("4 of 5 checked")).toBeVisible();
  await expect(page.locator("tbody tr").first()).toContainText("The whole site is now blocked");
  await expect(rowOf(app, staging)).toContainText("Staging is open to crawlers");
  await expect(rowOf(app, failing)).toHaveAttribute("data-state", "failed");
  await expect(rowOf(app, moved)).toContainText(/→ 200.*the same/);
  await expect(rowOf(app, slow)).toContainText("Checking…");
  answer();
  await expect(rowOf(app, slow)).toHaveAttribute("data-state", "text-only");
  await app.settled();
  await app.expectAccessible();

  await page.reload();
  await app.button("Compare", rowOf(app, shop)).click();
  await expect(page.locator(".headline")).toContainText("The whole site is now blocked");
  await app.button("Approve").click();
  await expect(rowOf(app, shop)).toHaveAttribute("data-state", "same");

  await app.button(/^Switch site/).click();
  const versions = app.dialog.locator(".version");
  await expect(versions).toHaveText([/The whole site is now blocked/, /the oldest version/]);
  await versions.first().getByRole("textbox").fill("The accident");
  await app.button("Delete", versions.last()).click();
  await app.settled();
  await page.reload();
  await app.button(/^Switch site/).click();
  await expect(versions.getByRole("textbox")).toHaveValue("The accident");
});

test("the export runs in robotsmith watch, and a backup restores the sites elsewhere", async ({ app, page }, info) => {
  const shop = await host(OPEN);
  await addSites(app, [shop.origin]);
  await approve(app, shop);
  const folder = info.outputPath();
  writeFileSync(`${folder}/watch.zip`, await app.saved(() => app.button("Export for robotsmith watch").click()));
  const backup = await app.saved(() => app.button("Back up all").click());

  const other = await (await page.context().browser().newContext()).newPage();
  await other.goto(`${app.url}#page=sites`);
  await other.getByLabel("Restore a backup…").setInputFiles(upload("all-sites.robotsmith", backup));
  await expect(other.locator("tbody tr")).toHaveAttribute("data-state", "same");

  // The host is gone by now, so the row fails, but the list and the approved file have been read.
  servers[0].close();
  execFileSync("python3", ["-m", "zipfile", "-e", "watch.zip", "."], { cwd: folder });
  const run = spawnSync(CLI, ["watch", "hosts.txt", "--approved", "approved"], { cwd: folder, encoding: "utf8" });
  expect([run.status, run.stdout]).toEqual([1, expect.stringContaining(`${shop.origin}  -    failed`)]);
  expect(
    execFileSync("cat", [`approved/${shop.origin.replace("://", "+").replace(":", "+")}.txt`], {
      cwd: folder,
      encoding: "utf8",
    }),
  ).toBe(OPEN);
});

test("the bulk test judges a client's other host by its own file", async ({ app, page }) => {
  const [shop, cdn] = await Promise.all([host(OPEN), host(CLOSED)]);
  await addSites(app, [shop.origin, cdn.origin]);
  await app.button(shop.origin).click();
  await app.go("Bulk test");
  await app.drop("urls.txt", `${shop.origin}/a\n${cdn.origin}/a.css\n`);
  await expect(page.locator(".urls-table tbody tr")).toHaveText([/Allowed/, /Blocked/]);
});

test("Publish gives the code, and tells when the draft is live", async ({ app, page }) => {
  const shop = await host(OPEN);
  await addSites(app, [shop.origin]);
  await app.button(shop.origin).click();
  await page.getByLabel("Pattern on line 2").fill("/basket/");
  await app.button("Publish").click();
  await app.dialog.getByLabel("Platform").selectOption("Shopify");
  await expect(app.dialog.getByLabel("The code")).toHaveValue(
    /robots\.default_groups.*Disallow: \/cart\/.*Disallow: \/basket\//s,
  );
  const template = await app.saved(() => app.button("Download robots.txt.liquid").click());
  await app.button("Check that it is live").click();
  await expect(app.dialog).toContainText("It is not live yet");
  shop.body = "user-agent: *\ndisallow: /basket/";
  await app.button("Check that it is live").click();
  await expect(app.dialog).toContainText("It is live");
  await app.expectAccessible();
  await page.keyboard.press("Escape");
  await app.pick(upload("robots.txt.liquid", template));
  await expect(app.alert).toContainText("This is a Shopify Liquid template");
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/basket/");
});

test.describe(() => {
  test.use({ expectedErrors: /CORS|Failed to load resource/ });

  test("where nothing can fetch, the row says so and takes a paste", async ({ app }) => {
    const shop = await host(OPEN);
    await addSites(app, [shop.origin], { withFetcher: false });
    await expect(rowOf(app, shop)).toContainText("This page cannot fetch the file");
    await app.button("Paste…").click();
    await app.dialog.getByLabel("Paste the file here").fill(OPEN);
    await app.button("Use this text").click();
    await approve(app, shop);
  });
});

test("Publish shows a very long file on request, and whole", async ({ app }) => {
  const rules = Array.from({ length: 6000 }, (_, number) => `Disallow: /product/${number}/\n`).join("");
  await app.open();
  await app.pick(upload("robots.txt", `User-agent: *\n${rules}`));
  await expect(app.status).toContainText("Opened");
  await app.button("Publish").click();
  await app.button("Show the whole text").click();
  await expect(app.dialog.locator("textarea")).toHaveValue(`User-agent: *\n${rules}`);
});
