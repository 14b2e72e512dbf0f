// From a key press to the frame that shows it, beside a bare textarea with the same text.

import { openFile, press, settled } from "./page.mjs";

/** @typedef {import("@playwright/test").Browser} Browser */
/** @typedef {import("./compare.mjs").Build} Build */
/** @typedef {import("./compare.mjs").Input} Input */

const KEYS = 60;
const PAUSE_MS = 90;

/**
 * The 95th percentile, in milliseconds, for keys typed into whatever has the focus.
 * @param {import("@playwright/test").Page} page
 */
async function latency(page) {
  const times = await page.evaluateHandle(() => {
    const times = /** @type {number[]} */ ([]);
    window.onkeydown = ({ timeStamp }) => {
      // A message posted from a frame callback arrives after that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times.push(performance.now() - timeStamp);
      requestAnimationFrame(() => port2.postMessage(0));
    };
    return times;
  });
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press(key % 10 < 5 ? "a" : "Backspace");
    await page.waitForTimeout(PAUSE_MS);
  }
  const sorted = (await times.jsonValue()).sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length * 0.95)];
}

/**
 * Puts the caret at the end of the first Disallow.
 * @param {import("@playwright/test").Locator} textarea
 */
const placeCaret = (textarea) =>
  textarea.evaluate((/** @type {HTMLTextAreaElement} */ area) => {
    const end = area.value.indexOf("\n", area.value.indexOf("Disallow: /", area.value.indexOf("*")));
    area.setSelectionRange(end, end);
    area.focus();
  });

/** @param {Browser} browser @param {string} text */
async function inBareTextarea(browser, text) {
  const bare = await browser.newPage();
  await bare.setContent('<textarea wrap="off" spellcheck="false" style="width: 740px; height: 570px"></textarea>');
  await bare.locator("textarea").evaluate((/** @type {HTMLTextAreaElement} */ area, text) => {
    area.value = text;
  }, text);
  await placeCaret(bare.locator("textarea"));
  const time = await latency(bare);
  await bare.close();
  return time;
}

/** @param {import("@playwright/test").Page} page */
async function inRule(page) {
  await page.locator("[data-line] .value").nth(1).press("End");
  return latency(page);
}

/** @param {Browser} browser @param {Build} build @param {Input} input */
export async function typing(browser, build, input) {
  const bare = await inBareTextarea(browser, input.text);
  const page = await openFile(browser, build, input);
  const rule = await inRule(page);
  await press(page, "Text");
  await placeCaret(page.getByLabel("robots.txt", { exact: true }));
  const text = await latency(page);
  await page.close();
  return { "bare textarea, ms": bare, "in a rule, ms": rule, "in the text, ms": text };
}

/** @param {Browser} browser @param {Build} build @param {Input} input */
export async function typingWithManyUrls(browser, build, input) {
  const urls = input.urls.slice(0, 50_000).join("\n");
  const bare = await inBareTextarea(browser, urls);
  const page = await openFile(browser, build, input);
  const area = page.getByLabel("URLs to test");
  await area.evaluate((/** @type {HTMLTextAreaElement} */ area, urls) => {
    area.value = urls;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }, urls);
  await settled(page, ".pager");
  const rule = await inRule(page);
  await placeCaret(area);
  const tester = await latency(page);
  await page.close();
  return { "bare textarea, ms": bare, "in a rule, ms": rule, "in the tester, ms": tester };
}
