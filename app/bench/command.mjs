// The command line: start-up, and a stream of ten million URLs under a cap on memory.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "../e2e/servers.js";

const MEMORY_CAP_KB = 32_000;

/** @param {import("./run.mjs").Input} input */
export function commandLine(input) {
  const cwd = mkdtempSync(join(tmpdir(), "robotsmith-"));
  writeFileSync(join(cwd, "robots"), input.text);
  writeFileSync(join(cwd, "urls"), `${input.urls.join("\n")}\n`);
  const timed = (/** @type {string} */ script) => {
    const start = performance.now();
    execFileSync("bash", ["-ec", script, CLI], { cwd, stdio: "ignore" });
    return performance.now() - start;
  };
  const stream = (/** @type {number} */ copies) =>
    timed(
      `for _ in $(seq ${copies}); do cat urls; done | (ulimit -d ${MEMORY_CAP_KB}; "$0" test robots --urls - --format jsonl)`,
    ).toFixed(0);
  console.log(`\nCommand line on ${input.name}, ms`);
  console.log(
    `  start-up and one URL: ${(timed('for _ in $(seq 100); do "$0" test robots /a; done') / 100).toFixed(1)}`,
  );
  console.log(`  one million URLs ${stream(10)}, ten million ${stream(100)}, both within ${MEMORY_CAP_KB / 1000} MB`);
  rmSync(cwd, { recursive: true });
}
