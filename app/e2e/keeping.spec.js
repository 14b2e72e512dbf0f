// Drafts, links and project files: nothing is lost.

import { readFile } from "node:fs/promises";
import { App, expect, test, upload } from "./fixtures.js";

const FILE = "User-agent: *\nDisallow: /a\n";

test("the draft survives a reload", async ({ app, page }) => {
  await app.open(FILE, "/b");
  await page.getByLabel("Pattern on line 2").fill("/b");
  await app.settled();
  await page.reload();
  await app.expectVerdict("/b", "disallow");
});

test("two tabs that edit one draft both keep their work", async ({ app, page, context }) => {
  await app.open(FILE);
  const second = new App(await context.newPage(), app.url);
  await second.open();
  await page.getByLabel("Pattern on line 2").fill("/first");
  await app.settled();
  await second.page.getByLabel("Pattern on line 2").fill("/second");
  await expect(second.alert).toContainText("Another tab");
  await second.settled();
  for (const [tab, value] of [
    [page, "/first"],
    [second.page, "/second"],
  ]) {
    await tab.reload();
    await expect(tab.getByLabel("Pattern on line 2")).toHaveValue(value);
  }
});

for (const [state, sabotage] of [
  [
    "forbidden",
    () =>
      Object.defineProperty(window, "indexedDB", {
        get: () => {
          throw new DOMException("", "SecurityError");
        },
      }),
  ],
  [
    "full",
    () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...record) {
        const request = put.apply(this, record);
        this.transaction.abort();
        return request;
      };
    },
  ],
]) {
  test(`with storage ${state} the app says so and still works`, async ({ app, page }) => {
    await page.addInitScript(sabotage);
    await app.open(FILE);
    await page.getByLabel("Pattern on line 2").fill("/b");
    await expect(app.alert).toContainText("not being saved");
    expect(String(await app.download())).toContain("/b");
  });
}

test("a link opens beside the draft, and versions can be restored", async ({ app, page }) => {
  await app.open(FILE);
  await app.button(/^Switch site/).click();
  await page.getByLabel("Name of this site").fill("Shop");
  await app.button("Keep this version").click();
  await page.getByLabel("Pattern on line 2").fill("/edited");
  await app.open("User-agent: *\nDisallow: /linked\n");
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/linked");
  await app.button(/^Switch site/).click();
  await app.button("Open", app.dialog.locator(".area", { hasText: "Shop" })).click();
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/edited");
  await app.button(/^Switch site/).click();
  await app.button("Restore").click();
  await app.expectText(FILE);
});

test("a file too long for a link travels as a project file", async ({ app, page }) => {
  const long = Array.from({ length: 3000 }, (_, n) => `Disallow: /${((n * 2654435761) % 2 ** 32).toString(36)}\n`).join(
    "",
  );
  await app.open(FILE + long, "/a");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("too long");
  const project = await app.saved(() => app.button("Project file").click());
  await page.keyboard.press("Escape");
  await app.open("", "/a");
  await app.expectVerdict("/a", "allow");
  await app.pick(upload("cut.robotsmith", project.subarray(0, 500)));
  await expect(app.alert).toContainText("damaged");
  await app.pick(upload("project.robotsmith", project));
  await app.expectVerdict("/a", "disallow");
});

test("a database as the first release left it opens whole", async ({ app, page }) => {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(`${app.url}blank`);
  await page.evaluate(
    async (stores) => {
      const request = indexedDB.open("robotsmith", 1);
      request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          for (const [key, base64] of Object.entries(records))
            store.put(
              Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)),
              key,
            );
        }
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    JSON.parse(await readFile(new URL("database-1.json", import.meta.url))),
  );
  await app.open();
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/second");
  await app.button(/^Switch site/).click();
  await app.button("Open", app.dialog.locator(".area", { hasText: "Shop" })).click();
  await expect(page.getByLabel("Pattern on line 2")).toHaveValue("/a/edited");
  await app.expectVerdict("/a/edited/1", "disallow");
  await expect(page.getByText("must block")).toBeVisible();
  await app.button(/^Switch site/).click();
  await app.button("Restore").click();
  await app.expectText(FILE);
});

test("a newer draft or link is named and left untouched", async ({ app, page }) => {
  await app.open(FILE);
  const drafts = (change) =>
    page.evaluate(async (change) => {
      const result = (request) =>
        new Promise((resolve) => {
          request.onsuccess = () => resolve(request.result);
        });
      const store = (await result(indexedDB.open("robotsmith")))
        .transaction("drafts", "readwrite")
        .objectStore("drafts");
      if (change) await result(store.put(new TextEncoder().encode(change), (await result(store.getAllKeys()))[0]));
      return (await result(store.getAll())).map((bytes) => new TextDecoder().decode(bytes));
    }, change);
  await drafts("RSD\x7flater");
  await page.reload();
  await expect(app.alert).toContainText("newer Robotsmith");
  await page.getByLabel("Pattern on line 2").fill("/b");
  await expect.poll(() => drafts()).toEqual(["RSD\x7flater", expect.stringContaining("/b")]);
  await page.goto(`${app.url}#p=UlNQfw`);
  await expect(app.alert).toContainText("The link was not read: a newer Robotsmith");
});

test("keys typed into a very long list of URLs count in a pause, and outlast a reload before it", async ({
  app,
  page,
}) => {
  await app.open("User-agent: *\nDisallow: /a\n");
  const area = page.getByLabel("URLs to test");
  await area.evaluate((area) => {
    area.value = `/b\n${`/${"long".repeat(100)}\n`.repeat(600)}`;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    area.setSelectionRange(1, 1);
    area.focus();
  });
  await page.keyboard.type("a");
  await expect(page.locator('[data-url="/ab"]')).toHaveAttribute("data-verdict", "disallow");
  await page.keyboard.type("cd");
  await page.reload();
  await expect(page.locator('[data-url="/acdb"]')).toBeVisible();
});
