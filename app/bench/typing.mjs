// From a key press to the frame that shows it, beside a bare textarea with the same text.

import { openFile } from "./page.mjs";

const KEYS = 100;
const PAUSE_MS = 90;

/**
 * The 95th percentile, in milliseconds, for keys typed into whatever has the focus.
 * @param {import("@playwright/test").Page} page
 */
export async function latency(page) {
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
  return sorted[Math.floor(sorted.length * 0.95)].toFixed(1);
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

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @param {import("./run.mjs").Input[]} inputs
 */
export async function typing(browser, url, inputs) {
  console.log("\nKey press to paint, 95th percentile, ms");
  for (const input of inputs) {
    const bare = await browser.newPage();
    await bare.setContent('<textarea wrap="off" spellcheck="false" style="width: 740px; height: 570px"></textarea>');
    await bare.locator("textarea").evaluate((/** @type {HTMLTextAreaElement} */ area, text) => {
      area.value = text;
    }, input.text);
    await placeCaret(bare.locator("textarea"));
    const floor = await latency(bare);
    await bare.close();

    const page = await openFile(browser, url, input);
    await page.locator("[data-line] .value").nth(1).press("End");
    const row = await latency(page);
    await page.getByRole("button", { name: "Text", exact: true }).click();
    await placeCaret(page.getByLabel("robots.txt", { exact: true }));
    console.log(`  ${input.name}: bare textarea ${floor}, rule row ${row}, text editor ${await latency(page)}`);
    await page.close();
  }
}
