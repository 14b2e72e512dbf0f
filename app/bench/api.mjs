// The JavaScript API's batch call beside npm's robots-parser, in one page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { files, ROOT, serve } from "../e2e/servers.js";

/** @param {import("@playwright/test").Browser} browser @param {string} folder */
async function peerPage(browser, folder) {
  const server = await serve(files(folder, "/", {}));
  const page = await browser.newPage();
  await page.goto(`${server.origin}/package.json`);
  const source = readFileSync(join(ROOT, "app/node_modules/robots-parser/Robots.js"), "utf8");
  await page.evaluate(
    `{ const module = {}; ${source}; globalThis.Peer = module.exports; } import("/index.js").then((ours) => { globalThis.ours = ours; })`,
  );
  return { page, close: server.close };
}

/**
 * Each side's best time for a URL, in nanoseconds, and how many verdicts differ. The peer gets only the first
 * 10,000 URLs, since it would take minutes over all of them.
 * @param {import("@playwright/test").Page} page
 * @param {import("./compare.mjs").Input} input
 */
const timeBoth = (page, input) =>
  page.evaluate(({ text, urls }) => {
    const { Peer, ours } = /** @type {any} */ (globalThis);
    /** @type {(() => boolean[])[]} */
    const sides = [
      () => ours.test(text, urls).map((/** @type {{ verdict: string }} */ result) => result.verdict === "allow"),
      () => {
        const robots = new Peer("https://example.com/robots.txt", text);
        return urls.slice(0, 10_000).map((url) => robots.isAllowed(url, "Googlebot"));
      },
    ];
    const runs = sides.map((side) =>
      [0, 1, 2, 3, 4].map(() => {
        const start = performance.now();
        const verdicts = side();
        return { verdicts, time: ((performance.now() - start) * 1e6) / verdicts.length };
      }),
    );
    const [own, peer] = runs.map((all) => Math.min(...all.map(({ time }) => time)));
    return {
      own,
      peer,
      differing: runs[1][0].verdicts.filter((verdict, at) => verdict !== runs[0][0].verdicts[at]).length,
    };
  }, input);

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {import("./compare.mjs").Build} build
 * @param {import("./compare.mjs").Input} input
 */
export async function batchCalls(browser, build, input) {
  const { page, close } = await peerPage(browser, build.npm);
  const { own, peer, differing } = await timeBoth(page, input);
  await page.close();
  close();
  return { "ns a URL": own, "robots-parser, ns a URL": peer, "verdicts that differ": differing };
}
