// `run.mjs FOLDER MAKE_URLS SEED`: times the JavaScript API, the page, the widget and the command in one run.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { serveSite } from "../e2e/servers.js";
import { batchCalls, peerPage } from "./api.mjs";
import { commandLine } from "./command.mjs";
import { features, millionUrls, tenWidgets } from "./page.mjs";
import { typing } from "./typing.mjs";

const [folder, makeUrls, seed] = process.argv.slice(2);

/** @typedef {{ name: string, text: string, urls: string[] }} Input */

/** @param {string} name @returns {Input} */
function input(name) {
  const urls = execFileSync("python3", [makeUrls, join(folder, name), "100000", seed], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return {
    name,
    text: readFileSync(join(folder, name)).subarray(0, 512_000).toString(),
    urls: urls.trim().split("\n"),
  };
}

const names = ["www.realmadrid.com", "www.etsy.com", "docs.oracle.com"];
if (!names.every((name) => existsSync(join(folder, name)))) {
  console.log(`The browser benchmarks need ${names.join(", ")} in the folder.`);
  process.exit();
}
const [small, wild, large] = names.map(input);

// Without a frame limit, a time to paint is work done and not a wait for the screen.
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-frame-rate-limit", "--disable-gpu-vsync"],
});
const site = await serveSite();
const peer = await peerPage(browser);
const wanted = (/** @type {string} */ part) => (process.env.ONLY ?? part).includes(part);

if (wanted("api")) await batchCalls(peer.page, [small, wild]);
if (wanted("typing")) await typing(browser, site.url, [wild, large]);
if (wanted("million")) await millionUrls(browser, site.url, peer.page, [small, wild]);
if (wanted("features")) {
  await features(browser, site.url, [wild, large]);
  await tenWidgets(browser, site.url);
}
if (wanted("command")) commandLine(wild);

await browser.close();
site.close();
peer.close();
