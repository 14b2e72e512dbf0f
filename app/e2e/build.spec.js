import { expect, test, upload } from "./fixtures.js";

const TWO_GROUPS = "User-agent: *\nDisallow: /a/\n# why\nAllow: /a/b\n\nUser-agent: Googlebot\nDisallow: /g\n";

async function centre(locator, down = 0.5) {
  const box = await locator.boundingBox();
  return [box.x + box.width / 2, box.y + box.height * down];
}

test("the first visit shows a conflict, one click from the tester", async ({ app }) => {
  await app.open();
  await expect(app.row(5)).toHaveAttribute("data-conflict");
  await expect(app.row(7)).toHaveAttribute("data-no-effect");
  await app.button("Exception to line 11").click();
  await app.button("Test this URL").click();
  await app.expectVerdict("/media/page.jpg", "allow");
  await expect(app.page.getByRole("combobox", { name: "Crawler", exact: true })).toHaveValue("Googlebot-Image");
  await expect(app.page.locator(".row.lit")).toHaveCount(2);
});

test("the WordPress exception is built from nothing", async ({ app, page }) => {
  await app.open("", "/wp-admin/", "/wp-admin/admin-ajax.php");
  await app.button("+ Add group").click();
  await app.button("+ Add rule").click();
  await expect(page.getByLabel("Pattern on line 3")).toBeFocused();
  await page.keyboard.type("/wp-admin/\n");
  await app.expectVerdict("/wp-admin/admin-ajax.php", "disallow");
  await app.button("Disallow on line 3: switch").click();
  await page.getByLabel("Pattern on line 3").fill("https://example.com/wp-admin/admin-ajax.php");
  await expect(page.getByLabel("Pattern on line 3")).toHaveValue("/wp-admin/admin-ajax.php");
  await page.getByLabel("Comment on line 3").pressSequentially("live search");
  await app.expectVerdict("/wp-admin/admin-ajax.php", "allow");
  await app.expectVerdict("/wp-admin/", "disallow");
  await expect(app.row(3)).toContainText("Exception to line 2");
  expect(String(await app.download())).toBe(
    "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php # live search\n",
  );
});

test("a real drag moves a rule with its comment, and says for whom order matters", async ({ app, page }) => {
  await app.open(TWO_GROUPS);
  await page.mouse.move(...(await centre(app.row(4).locator(".grip"))));
  await page.mouse.down();
  await page.mouse.move(...(await centre(app.row(2), 0.2)), { steps: 6 });
  await page.mouse.up();
  await expect(app.status).toContainText("matters to first-match parsers");
  await app.expectText(
    TWO_GROUPS.replace("Disallow: /a/\n# why\nAllow: /a/b\n", "# why\nAllow: /a/b\nDisallow: /a/\n"),
  );
});

test.describe("by touch, at 360 px", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 900 } });
  test("a group is dragged", async ({ app, page }) => {
    await app.open("User-agent: a\nDisallow: /a\n\nUser-agent: b\nDisallow: /b\n");
    const [from, to] = [await centre(page.locator(".head .grip").last()), await centre(app.row(2))];
    const session = await page.context().newCDPSession(page);
    for (const [type, point] of [
      ["touchStart", from],
      ["touchMove", [from[0], from[1] - 30]],
      ["touchMove", to],
      ["touchEnd"],
    ]) {
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: point ? [{ x: point[0], y: point[1] }] : [],
      });
    }
    await app.expectText("User-agent: b\nDisallow: /b\n\nUser-agent: a\nDisallow: /a\n");
  });
});

test("the keyboard moves a rule into another group, and keeps the focus", async ({ app, page }) => {
  await app.open(TWO_GROUPS, "/a/x");
  await app.row(2).locator(".grip").focus();
  for (const line of [4, 6]) {
    await page.keyboard.press("ArrowDown");
    await expect(app.row(line).locator(".grip")).toBeFocused();
  }
  await app.expectVerdict("/a/x", "disallow");
  await expect(app.status).toContainText(/is now blocked for Googlebot.*is now open to bingbot/);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await app.expectText(TWO_GROUPS);
});

test("clearing, disabling and deleting never join groups or leave an empty Disallow", async ({ app, page }) => {
  await app.open("User-agent: Googlebot\nDisallow: /a\n\nUser-agent: b\nDisallow: /\n", "/x");
  await page.getByLabel("Pattern on line 2").fill("");
  await app.expectVerdict("/x", "allow");
  await page.keyboard.type("my files#1");
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("my files#1");
  await app.button("Disable line 2").click();
  await app.expectText("User-agent: Googlebot\n# Disallow: /my%20files%231\nAllow:\n\nUser-agent: b\nDisallow: /\n");
  await app.button("Enable line 2").click();
  await app.button("Delete line 2").click();
  await app.expectText("User-agent: Googlebot\nAllow:\n\nUser-agent: b\nDisallow: /\n");
});

test("a row left empty goes, without swallowing the click that left it", async ({ app, page }) => {
  await app.open("User-agent: *\nDisallow: /a\nDisallow: /b\n");
  await page.getByLabel("Pattern on line 2").fill("");
  await app.button("Disallow on line 3: switch").click({ delay: 400 });
  await expect(app.status).toContainText("empty line was removed");
  await app.button("+ Add rule").click();
  await page.keyboard.type("/c\n/d\n");
  await app.expectText("User-agent: *\nAllow: /b\nDisallow: /c\nDisallow: /d\n");
});

test("undo in the text editor leaves the caret where the change was", async ({ app, page }) => {
  await app.open("Disallow: /a\nDisallow: /b\n");
  await app.button("Text").click();
  await page.getByLabel("robots.txt", { exact: true }).press("End");
  await page.keyboard.type("zzzzz");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("!");
  await app.expectText("Disallow: /a!\nDisallow: /b\n");
});

test("crawlers, groups and other lines are added and edited", async ({ app, page }) => {
  await app.open("User-agent: a\nDisallow: /a\n");
  for (const [add, typed] of [
    [() => app.button("+ crawler").click(), "Sogou web spider"],
    [() => page.getByLabel("Add another kind of line").first().selectOption({ label: "Crawl-delay" }), "5"],
    [() => page.getByLabel("Add another kind of line").last().selectOption({ label: "Sitemap" }), "/s.xml"],
    [() => app.button("+ Add group").click(), "GPTBot"],
  ]) {
    await add();
    await expect(page.locator("input:focus")).toHaveValue("");
    await page.keyboard.type(typed);
  }
  await expect(app.row(9)).toContainText("Not a valid value");
  await app.button("Remove a from this group").click();
  await app.expectText(
    "User-agent: Sogou web spider\nDisallow: /a\nCrawl-delay: 5\n\nUser-agent: GPTBot\nAllow:\n\nSitemap: /s.xml\n",
  );
});

test("bytes survive the text editor, and undo spans both views", async ({ app, page }) => {
  const bytes = Buffer.from("\xEF\xBB\xBFUser-agent: *\r\n# caf\xE9\r\nDisallow: /a\r\n", "latin1");
  await app.open();
  await app.pick(upload("robots.txt", bytes));
  await expect(app.row(3)).toContainText("/a");
  expect(await app.saved(() => app.button("Download robots.txt").click())).toEqual(bytes);
  await app.button("Both").click();
  await page.getByLabel("robots.txt", { exact: true }).press("Control+End");
  await page.keyboard.type("Allow: /a/b\n");
  await app.button("Allow on line 4: switch").click();
  expect(await app.download()).toEqual(Buffer.concat([bytes, Buffer.from("Disallow: /a/b\r\n")]));
  await app.button("Undo").click();
  await app.button("Undo").click();
  await app.expectText("User-agent: *\n# caf\uFFFD\nDisallow: /a\n");
});

test("the tester prepares URLs, marks other sites and shows where engines differ", async ({ app, page }) => {
  await app.open("User-agent: *\nDisallow: /ü\n");
  await page.getByLabel("URLs to test").fill("https://b.example/ü\nhttps://a.example/\na.example/x/../ü#top");
  await app.expectVerdict("https://b.example/ü", "other-site");
  await expect(page.locator(".result.open")).toContainText(
    /Requested as: ?\/%C3%BC.*Yandex reads this differently, because they read the characters on line 2 differently/,
  );
  await page.getByLabel("Treat all URLs").check();
  await app.expectVerdict("https://b.example/ü", "disallow");
  const picker = page.getByRole("combobox", { name: "Crawler", exact: true });
  await picker.fill("Mozilla/5.0 (compatible; bingbot/2.0)");
  await picker.press("Enter");
  await expect(picker).toHaveValue("bingbot");
  await expect(page.locator(".result.open")).toContainText("uncertain");
});

test("rules are shown by precedence, or as one crawler reads them", async ({ app, page }) => {
  await app.open(
    "User-agent: *\nDisallow: /a\nAllow: /a/b\nUser-agent: x\nDisallow: /\nUser-agent: *\nDisallow: /long/one\n",
  );
  const lines = () => page.locator("[data-line]").evaluateAll((rows) => rows.map((row) => row.dataset.line).join());
  await page.getByLabel("Show rules in").selectOption({ label: "Precedence order" });
  await expect.poll(lines).toBe("3,2,5,7");
  await page.getByLabel("Show rules in").selectOption({ label: "View as Googlebot" });
  await expect.poll(lines).toBe("7,3,2");
});

test("a pasted file opens, and a pin file adds its pins", async ({ app }) => {
  await app.open(undefined, "/pasted");
  await app.paste("User-agent: *\nDisallow: /pasted\n");
  await app.expectVerdict("/pasted", "disallow");
  await app.pick(
    upload(
      "robots.pins",
      "# The pages that have to stay in search, whatever else changes\nrobotsmith-pins 1\nallow /pasted bingbot\n",
    ),
  );
  await expect(app.alert).toContainText("must stay allowed for bingbot");
});

test("a URL is opened and the file downloaded with the keyboard alone", async ({ app, page }) => {
  const reach = async (name, key = "Tab") => {
    const isThere = () =>
      page.evaluate((name) => (document.activeElement.ariaLabel ?? document.activeElement.textContent) === name, name);
    for (let presses = 0; !(await isThere()); presses++) {
      expect(presses, `${name} cannot be reached`).toBeLessThan(80);
      await page.keyboard.press(key);
    }
  };
  await app.open("User-agent: *\nDisallow: /a/\n");
  await reach("URLs to test");
  await page.keyboard.press("Enter");
  await page.keyboard.type("/a/b");
  for (const [name, key] of [["Allow this URL"], ["Apply"], ["Download robots.txt", "Shift+Tab"]]) {
    await reach(name, key);
    await page.keyboard.press("Enter");
    await expect(app.dialog).toBeVisible({ visible: name !== "Apply" });
    await app.settled();
  }
  await reach("Download");
  expect(String(await app.saved(() => page.keyboard.press("Enter")))).toContain("Allow: /a/b$\n");
});

test("bad input is named, and a huge file leaves the draft", async ({ app, page }) => {
  await app.open(undefined, "/a");
  await app.drop("robots.txt", Buffer.from("\uFEFFUser-agent: *\nDisallow: /\n", "utf16le"));
  await expect(page.getByText("This file is UTF-16")).toBeVisible();
  await app.expectVerdict("/a", "allow");
  await app.pick(upload("<b>huge.txt", "#".repeat(10 * 2 ** 20 + 1)));
  await expect(app.alert).toContainText("<b>huge.txt is over 10 MiB");
  await expect(page.getByText("This file is UTF-16")).toBeVisible();
});

test("Cloudflare's block counts, is read-only and stays out of the download", async ({ app, page }) => {
  const own = "User-agent: *\nDisallow: /\n";
  await app.open(
    `# BEGIN Cloudflare Managed content\nUser-agent: *\nAllow: /\n# END Cloudflare Managed Content\n${own}`,
    "/a",
  );
  await app.expectVerdict("/a", "allow");
  await expect(page.getByLabel("Pattern on line 3")).not.toBeEditable();
  await expect(page.locator(".findings")).toContainText("cancel out");
  expect(String(await app.saved(() => app.button("Download robots.txt").click()))).toBe(own);
});

for (const [name, pattern] of [
  ["www.etsy.com", "Pattern on line 5"],
  ["docs.oracle.com", /Pattern on line/],
]) {
  test(`@ci ${name} is opened and edited`, async ({ app, page }) => {
    await app.open(undefined, "/zebra/1");
    await app.pick(`${process.env.ROBOTSMITH_SHARED}/real/files/${name}`);
    await expect(page.locator(".rules.outline")).toBeVisible();
    expect(await page.locator(".slot").count()).toBeLessThan(60);
    await app.button("Rules").click();
    await page.getByLabel(pattern, { exact: true }).first().fill("/zebra/");
    await app.expectVerdict("/zebra/1", "disallow");
    await page.locator(".rules").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect
      .poll(async () => Number(await page.locator("[data-line]").last().getAttribute("data-line")))
      .toBeGreaterThan(1000);
    expect(await page.locator("[data-line]").count()).toBeLessThan(60);
    await page.getByLabel("Find a rule").fill("ZEBRA");
    await expect(page.locator("[data-line]")).toHaveCount(1);
    await app.settled();
    await app.expectAccessible();
    expect(String(await app.download())).toContain("/zebra/");
  });
}
