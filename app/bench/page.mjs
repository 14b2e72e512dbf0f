// Whole tasks in the page and the widget, each timed from the action to the finished screen.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../e2e/servers.js";
import { median } from "./compare.mjs";
import { shopCrawl } from "./shop.mjs";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Browser} Browser */
/** @typedef {import("./compare.mjs").Input} Input */
/** @typedef {import("./compare.mjs").Build} Build */

/** Waits until `selector` is there and nothing is being worked out. @param {Page} page @param {string} selector */
export const settled = (page, selector) =>
  page.evaluate(async (selector) => {
    do await new Promise((resolve) => setTimeout(resolve, 4));
    while (!document.querySelector(selector) || document.querySelector("[aria-busy=true], .stale, .working, progress"));
  }, selector);

/** @param {Page} page @param {string} selector @param {() => Promise<unknown>} action */
async function timed(page, selector, action) {
  // What is left of the task before must not count.
  await page.waitForTimeout(300);
  const start = performance.now();
  await action();
  await settled(page, selector);
  return Math.round(performance.now() - start);
}

/** Clicks without the test runner's own waits. @param {Page} page @param {string} label */
export const press = (page, label) =>
  page.evaluate(
    (label) =>
      /** @type {HTMLElement} */ (
        [...document.querySelectorAll("button, a")].find((element) => element.textContent === label)
      ).click(),
    label,
  );

const folder = mkdtempSync(join(tmpdir(), "robotsmith-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Picks a file on disk, since handing the page its bytes would be timed too. @param {Page} page @param {{ text: string }} input */
function pick(page, input) {
  writeFileSync(join(folder, "robots.txt"), input.text);
  return page.locator("header input[type=file]").setInputFiles(join(folder, "robots.txt"));
}

/** @param {Browser} browser @param {Build} build */
async function newPage(browser, build) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 1100 } });
  await timed(page, ".findings", () => page.goto(build.url));
  return page;
}

/** Opens a file as a list of rules. @param {Browser} browser @param {Build} build @param {{ text: string }} input */
export async function openFile(browser, build, input) {
  const page = await newPage(browser, build);
  await timed(page, ".toast", () => pick(page, input));
  await page.locator(".switch button", { hasText: "Rules" }).click();
  await settled(page, "[data-line]");
  return page;
}

/** The time from the next event of a kind until all is fresh again, by the page's own clock. @param {Page} page @param {string} kind @param {() => Promise<unknown>} action */
async function untilFresh(page, kind, action) {
  const waiting = await page.evaluateHandle(
    (kind) => ({
      time: new Promise((resolve) =>
        addEventListener(
          kind,
          () => {
            const start = performance.now();
            let wasBusy = false;
            new MutationObserver((_, observer) => {
              const isBusy = document.querySelector("[aria-busy=true], .stale, .working") !== null;
              wasBusy ||= isBusy;
              if (!wasBusy || isBusy) return;
              observer.disconnect();
              resolve(performance.now() - start);
            }).observe(document.body, { subtree: true, childList: true, attributes: true });
          },
          { once: true, capture: true },
        ),
      ),
    }),
    kind,
  );
  await action();
  return Number(await waiting.evaluate(({ time }) => time));
}

/** @param {Browser} browser @param {Build} build @param {Input} input */
export async function editing(browser, build, input) {
  const page = await newPage(browser, build);
  const open = await untilFresh(page, "change", () => pick(page, input));
  await page.locator(".switch button", { hasText: "Rules" }).click();
  const [clicks, keys] = /** @type {number[][]} */ ([[], []]);
  for (let edit = 0; edit < 7; edit++) {
    await page.waitForTimeout(250);
    clicks.push(await untilFresh(page, "click", () => page.locator("[data-line] .kind").nth(3).dispatchEvent("click")));
  }
  await page.locator("[data-line] .value").nth(3).press("End");
  for (let edit = 0; edit < 7; edit++) {
    await page.waitForTimeout(250);
    keys.push(await untilFresh(page, "input", () => page.keyboard.press("a")));
  }
  await page.close();
  return {
    "opening, ms": open,
    "a switched rule to fresh findings, ms": median(clicks),
    "a key to fresh findings, ms": median(keys),
  };
}

/** @param {Page} page @param {string} name @param {string} text */
async function addUrls(page, name, text) {
  writeFileSync(join(folder, name), text);
  await timed(page, ".dropzone", () => press(page, "Bulk test"));
  return timed(page, "tbody tr", () => page.locator(".dropzone input[type=file]").setInputFiles(join(folder, name)));
}

/** The WebAssembly memory of a worker, or of the page. @param {{ evaluate: (script: string) => Promise<unknown> }} place @param {string} program */
const megabytesOf = async (place, program) =>
  Number(
    await place.evaluate(
      `import(new URL("${program}.js", globalThis.document?.documentElement.dataset.assets ?? location.href)).then((module) => module.initSync().memory.buffer.byteLength)`,
    ),
  ) / 1e6;

/** @param {Browser} browser @param {Build} build @param {Input} input */
export async function millionUrls(browser, build, input) {
  const page = await openFile(browser, build, input);
  const report = await addUrls(page, "urls.txt", `${input.urls.join("\n")}\n`.repeat(10));
  const exported = await timed(page, "tbody", () =>
    Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]),
  );
  await page.close();
  return { "report, ms": report, "export, ms": exported };
}

/** @param {Browser} browser @param {Build} build @param {number} size */
export async function suggestions(browser, build, size) {
  const page = await openFile(browser, build, { text: "User-agent: *\nDisallow: /cart/\n" });
  const times = {
    "report, ms": await addUrls(page, "crawl.csv", shopCrawl(size)),
    "suggestions, ms": await timed(page, ".suggestion input", () => press(page, "Suggested rules")),
    "a tick, ms": await timed(page, ".suggestion input:not(:checked)", () =>
      page.locator(".suggestion input").first().dispatchEvent("click"),
    ),
    "preview with its cost, ms": await timed(page, ".cost", () =>
      page.locator(".outcome button").dispatchEvent("click"),
    ),
    "worker, MB": await megabytesOf(page.workers().at(-1) ?? page, "bulk-worker"),
  };
  await page.close();
  return times;
}

/** @param {Browser} browser @param {Build} build */
export async function blankLinesInPage(browser, build) {
  const page = await newPage(browser, build);
  const time = await timed(page, ".toast", () =>
    pick(page, { text: `User-agent: *\nDisallow: /a\n${"\n".repeat(10_000_000)}` }),
  );
  const parts = await Promise.all([
    megabytesOf(page, "site"),
    ...page.workers().map((worker) => megabytesOf(worker, "analysis-worker")),
  ]);
  await page.close();
  return { "opening, ms": time, "page and workers, MB": parts.reduce((sum, part) => sum + part) };
}

/** Drags a rule down the list with the mouse. @param {Page} page */
async function drag(page) {
  const STEPS = 50;
  await page.locator("[data-line] .grip:enabled").nth(2).hover();
  const { x, y } = (await page.locator(".grip:hover").boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.down();
  const moving = await timed(page, "[data-drop]", () => page.mouse.move(x + 5, y + 300, { steps: STEPS }));
  return { "mouse step": moving / STEPS, drop: await timed(page, ".grip:focus", () => page.mouse.up()) };
}

/** @param {Browser} browser @param {Build} build @param {Input} input */
export async function features(browser, build, input) {
  const page = await openFile(browser, build, input);
  const times = {
    ...(await drag(page)),
    outline: await timed(page, ".rules.outline", () => press(page, "Outline")),
    crawlers: await timed(page, ".grid", () => press(page, "Crawlers")),
    compare: await timed(page, ".diff", () => press(page, "Compare")),
    publish: await timed(page, "dialog ol", () => press(page, "Publish")),
  };
  await page.close();
  return times;
}

/** @param {Browser} browser @param {Build} build */
export async function tenWidgets(browser, { url }) {
  /** @type {import("./compare.mjs").Figures} */
  const times = {};
  const widget = '<robots-tester urls="/a/1 /a/b">User-agent: *\nDisallow: /a/\nAllow: /a/b</robots-tester>';
  const host = await serve((/** @type {string} */ path) => [
    200,
    { "content-type": "text/html" },
    `<script type="module" src="${url}embed.js"></script>${widget.repeat(Number(path.slice(1)) || 0)}`,
  ]);
  for (const count of [1, 10]) {
    const page = await browser.newPage({ viewport: { width: 1200, height: 6000 } });
    await page.goto(`${host.origin}/${count}`);
    const time = await page.evaluate(async () => {
      while (
        ![...document.querySelectorAll("robots-tester")].every((one) =>
          one.shadowRoot?.querySelector("[data-conflict]"),
        )
      )
        await new Promise((resolve) => setTimeout(resolve, 4));
      return performance.now();
    });
    times[`${count} on a page, ms`] = time;
    await page.close();
  }
  host.close();
  return times;
}
