// Finishes the WebAssembly programs and their scripts.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "simd", "reference-types", "multivalue"];
const STRIP = "--strip-debug --strip-producers --strip-target-features".split(" ");
// Tuned for the size after brotli, which does well on repeated code that stands side by side.
const SMALLEST = [
  "--low-memory-unused --zero-filled-memory --flatten --rereloop -Os -Oz --one-caller-inline-max-function-size 20",
  "--skip-pass=merge-similar-functions --skip-pass=code-folding --skip-pass=local-cse --reorder-functions-by-name",
].join(" ");

/** @param {string} tool @param {string} file @param {string[]} options */
function rewrite(tool, file, options) {
  const features = FEATURES.map((name) => `--enable-${name}`);
  return execFileSync(tool, [file, "-o", file, ...features, ...options], { encoding: "utf8" });
}

/** @param {string} folder @param {string} name a worker that Cargo has built */
export function addWorker(folder, name) {
  const built = `target/wasm32-unknown-unknown/api/${name}.wasm`;
  execFileSync("wasm-bindgen", ["--target", "web", "--no-typescript", "--out-dir", folder, built]);
  rewrite("wasm-opt", join(folder, `${name}_bg.wasm`), ["-O1", ...STRIP]);
}

/** @param {string} folder @param {string} name a program that Trunk has put there */
export function shrink(folder, name) {
  const [wasm, script, roots] = ["_bg.wasm", ".js", ".json"].map((ending) => join(folder, name + ending));

  // Leptos brings in wasm-streams for its server functions, and that crate's exports would keep its code alive.
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(wasm))).map(({ name }) => name);
  const used = exported.filter((name) => !name.includes("intounderlying"));
  writeFileSync(roots, JSON.stringify(used.map((name) => ({ name, export: name, root: true }))));
  rewrite("wasm-metadce", wasm, ["--debuginfo", "--graph-file", roots]);
  rmSync(roots);
  rewrite("wasm-opt", wasm, [...SMALLEST.split(" "), ...STRIP]);

  // The script takes on the short names, and loses the imports and classes that the program no longer has.
  const renamed = rewrite("wasm-opt", wasm, ["--minify-imports-and-exports-and-modules"]);
  const short = new Map([...renamed.matchAll(/^(\w+) => (\S+)$/gm)].map(([, from, to]) => [from, to]));
  const text = readFileSync(script, "utf8")
    .replace(/^export class IntoUnderlying.*?^}\n[^\n]*\n|^const IntoUnderlying.*?;\n/gms, "")
    .replace(`"./${name}_bg.js":`, "a:")
    .replace(/^ {8}(\w+)(: function.*?^ {8}}[^\n]*\n)/gms, (_, key, rest) =>
      short.has(key) ? short.get(key) + rest : "",
    )
    .replace(/\bwasm\.(\w+)/g, (_, key) => `wasm.${short.get(key) ?? key}`);
  writeFileSync(script, text);
}
