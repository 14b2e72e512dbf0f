// `run.mjs FOLDER MAKE_URLS SEED`: times the JavaScript API, the page, the widget and the command in one run.
// BASELINE names a checkout of another release, after `./dev build`, to time beside this one.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { ROOT, serveSite } from "../e2e/servers.js";
import { batchCalls } from "./api.mjs";
import { blankLines, newCommands, urlFiles } from "./command.mjs";
import { compare } from "./compare.mjs";
import { blankLinesInPage, editing, features, millionUrls, suggestions, tenWidgets } from "./page.mjs";
import { typing, typingWithManyUrls } from "./typing.mjs";

const [folder, makeUrls, seed] = process.argv.slice(2);

/** The first of these files that the folder has. @param {string[]} names @returns {import("./compare.mjs").Input} */
function input(names) {
  const name = names.find((name) => existsSync(join(folder, name)));
  if (!name) {
    console.log(`The browser benchmarks need ${names.join(" or ")} in the folder.`);
    process.exit();
  }
  const options = { encoding: /** @type {const} */ ("utf8"), maxBuffer: 2 ** 28 };
  const urls = execFileSync("python3", [makeUrls, join(folder, name), "100000", seed], options);
  return {
    name,
    text: readFileSync(join(folder, name)).subarray(0, 512_000).toString(),
    urls: urls.trim().split("\n"),
  };
}

const small = input(["www.realmadrid.com", "small.example"]);
const wild = input(["www.etsy.com", "wild.example"]);
const large = input(["docs.oracle.com", "large.example"]);

const roots = process.env.BASELINE ? [ROOT, process.env.BASELINE] : [ROOT];
const sites = await Promise.all(roots.map((root) => serveSite(join(root, "dist"))));
const builds = roots.map((root, place) => ({
  url: sites[place].url,
  command: join(root, "target/release/robotsmith"),
  npm: join(root, "target/npm"),
  isCurrent: place === 0,
}));
const current = builds.slice(0, 1);

// Without a frame limit, a time to paint is work done and not a wait for the screen.
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-frame-rate-limit", "--disable-gpu-vsync"],
});
const wanted = (/** @type {string} */ part) => (process.env.ONLY ?? part).includes(part);

if (wanted("editing"))
  for (const file of [wild, large]) await compare(file.name, builds, (build) => editing(browser, build, file));
if (wanted("million"))
  await compare(`A million URLs, ${wild.name}`, builds, (build) => millionUrls(browser, build, wild));
if (wanted("api"))
  for (const file of [small, wild])
    await compare(`JavaScript API, ${file.name}`, builds, (build) => batchCalls(browser, build, file), 1);
if (wanted("typing")) {
  for (const file of [wild, large])
    await compare(`A key, ${file.name}`, builds, (build) => typing(browser, build, file), 1);
  await compare(
    "A key, with 50,000 URLs in the tester",
    builds,
    (build) => typingWithManyUrls(browser, build, wild),
    1,
  );
}
if (wanted("command")) {
  await urlFiles(builds, small);
  await compare("10 MB of blank lines", builds, blankLines, 1);
}
if (wanted("blank")) await compare("10 MB of blank lines", builds, (build) => blankLinesInPage(browser, build), 1);
if (wanted("features")) {
  for (const file of [wild, large]) await compare(file.name, current, (build) => features(browser, build, file), 1);
  for (const size of [100_000, 1_000_000])
    await compare(`${size} URLs of a shop`, current, (build) => suggestions(browser, build, size), 1);
  await compare("Widget", builds, (build) => tenWidgets(browser, build));
  await newCommands(current, [wild, large]);
}
await browser.close();
for (const site of sites) site.close();
