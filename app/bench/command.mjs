// The command, as a whole process.

import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { serve } from "../e2e/servers.js";
import { compare } from "./compare.mjs";
import { shopCrawl } from "./shop.mjs";

/** @typedef {import("./compare.mjs").Build} Build */
/** @typedef {import("./compare.mjs").Input} Input */

const cwd = mkdtempSync(join(tmpdir(), "robotsmith-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));
const write = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(join(cwd, name), text);

/** @param {Build} build @param {string} words */
function timed(build, words) {
  const start = performance.now();
  const { status } = spawnSync(build.command, words.split(" "), { cwd, stdio: "ignore" });
  if (status !== 0 && status !== 1) throw new Error(`${words} ended with ${status}`);
  return performance.now() - start;
}

/** A million rows of each kind. @param {Build[]} builds @param {Input} input */
export async function urlFiles(builds, input) {
  const urls = Array.from({ length: 10 }, () => input.urls).flat();
  const hit = (/** @type {string} */ url, /** @type {number} */ build) =>
    `192.0.2.1 - - [01/Jan/2027:10:00:00 +0000] "GET ${url.slice("https://example.com".length)} HTTP/1.1" 200 512 "-" "Mozilla/5.0 (Linux; Android 6.0.1) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.${build}.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"\n`;
  write("robots", input.text);
  write("list", `${urls.join("\n")}\n`);
  write("csv", `Address,Status Code,Clicks\n${urls.map((url) => `"${url}",200,3\n`).join("")}`);
  write("log", urls.map((url) => hit(url, 1)).join(""));
  write("log-of-new-agents", urls.map(hit).join(""));
  await compare(`test --urls, ${input.name}, ms`, builds, (build) =>
    Object.fromEntries(
      ["list", "csv", "log", "log-of-new-agents"].map((file) => [file, timed(build, `test robots --urls ${file}`)]),
    ),
  );
}

/** The most memory that a command holds. @param {Build} build */
export function blankLines(build) {
  write("blank", `User-agent: *\nDisallow: /a\n${"\n".repeat(10_000_000)}`);
  const script =
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)";
  const unit = process.platform === "darwin" ? 1e6 : 1e3;
  const megabytes = (/** @type {string} */ verb) =>
    Number(spawnSync("python3", ["-c", script, build.command, verb, "blank"], { cwd }).stdout) / unit;
  return { "lint, MB": megabytes("lint"), "tidy, MB": megabytes("tidy") };
}

/** @param {Build[]} builds @param {Input[]} inputs */
export async function newCommands(builds, inputs) {
  for (const input of inputs) {
    write("robots", input.text);
    await compare(`${input.name}, ms`, builds, (build) => ({
      outline: timed(build, "outline robots"),
      report: timed(build, "report robots"),
      export: timed(build, "export robots --to nextjs"),
    }));
  }
  write("robots", "User-agent: *\nDisallow: /cart/\n");
  for (const size of [100_000, 1_000_000]) {
    write("crawl.csv", shopCrawl(size));
    await compare(`${size} URLs of a shop, ms`, builds, (build) => ({
      test: timed(build, "test robots --urls crawl.csv"),
      suggest: timed(build, "suggest robots --urls crawl.csv"),
    }));
  }
  const host = await serve(() => new Promise((resolve) => setTimeout(() => resolve([200, {}, inputs[0].text]), 500)));
  for (const count of [20, 200]) {
    write("hosts", `${host.origin}\n`.repeat(count));
    await compare(`${count} hosts that take 500 ms each`, builds, async (build) => {
      const start = performance.now();
      await promisify(execFile)(build.command, ["watch", "hosts", "--approved", "approved"], { cwd });
      return { "watch, ms": performance.now() - start };
    });
  }
  host.close();
}
