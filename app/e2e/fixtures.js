import { readFile } from "node:fs/promises";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { ROOT, serveSite } from "./servers.js";

export { expect };
export const sample = (name) => join(ROOT, "crates/bulk/tests/samples", name);
export const upload = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** The app in a page, with the steps that most tests take. */
export class App {
  constructor(page, url) {
    Object.assign(this, {
      page,
      url,
      dialog: page.getByRole("dialog"),
      status: page.locator("main > [role=status]"),
      alert: page.locator("main > [role=alert]"),
    });
  }

  async open(robots, ...urls) {
    const link = new URLSearchParams([
      ...(robots === undefined ? [] : [["robots", robots]]),
      ...urls.map((url) => ["url", url]),
    ]);
    await this.page.goto(`${this.url}#${link}`);
    await this.settled();
  }

  async settled() {
    await expect(this.page.locator("header")).toBeVisible();
    await expect(this.page.locator("[aria-busy=true], .stale, .working, progress, [data-saving]")).toHaveCount(0);
  }

  row = (line) => this.page.locator(`[data-line="${line}"]`);
  button = (name, within = this.page) => within.getByRole("button", { name, exact: typeof name === "string" });
  pick = (file) => this.page.getByLabel("Open robots.txt", { exact: true }).setInputFiles(file);
  expectVerdict = (url, verdict) =>
    expect(this.page.locator(`[data-url="${url}"]`)).toHaveAttribute("data-verdict", verdict);

  async go(name) {
    await this.page.getByRole("link", { name, exact: true }).click();
    await expect(this.page.locator("nav [aria-current]")).toHaveText(name);
    await this.settled();
  }

  /** Opens a long file in file order, not as an outline. */
  async openAsList(robots, ...urls) {
    await this.open(robots, ...urls);
    await this.button("Rules").click();
  }

  async load(origin) {
    await this.page.getByLabel("Site", { exact: true }).fill(origin);
    await this.page.locator("header").getByRole("button", { name: "Load", exact: true }).click();
  }

  paste = (text) =>
    this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);

  async expectText(text) {
    await this.button("Both").click();
    await expect(this.page.getByLabel("robots.txt", { exact: true })).toHaveValue(text);
  }

  async apply() {
    await this.settled();
    await this.button("Apply", this.dialog).click();
    await expect(this.dialog).toBeHidden();
  }

  async saved(press) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    return readFile(await download.path());
  }

  /** Downloads a changed file, through the summary. */
  async download() {
    await this.button("Download robots.txt").click();
    return this.saved(() => this.button("Download", this.dialog).click());
  }

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Stops the program in the middle of an edit, as a panic would. An edit asks for the time. */
  trapInNextEdit = () =>
    this.page.evaluate(() => {
      const now = Date.now;
      Date.now = () => {
        if (!new Error().stack.includes(".wasm")) return now();
        Date.now = now;
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });

  async expectAccessible() {
    await expect.poll(() => this.page.evaluate(() => document.getAnimations().length)).toBe(0);
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  /** Console errors that a test provokes on purpose. Any other fails it. */
  expectedErrors: [/^$/, { option: true }],
  app: async ({ page, site, expectedErrors }, use) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("dialog", (dialog) => dialog.accept());
    await use(new App(page, site.url));
    expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([]);
  },
});
