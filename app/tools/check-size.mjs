// Prints the download sizes in brotli, and fails past a ceiling.

import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

const assets = readdirSync("dist").find((name) => name.startsWith("assets-"));
/** @param {string} name */
const program = (name) => [`${name}.js`, `${name}_bg.wasm`];

/** @type {[name: string, page: string[], assets: string[], ceiling: number][]} */
const LOADS = [
  ["First load", ["index.html"], ["boot.js", "site.css", "icon.svg", ...program("site")], 640_000],
  ["Widget", ["embed.js"], ["widget-element.js", "widget.css", ...program("widget")], 330_000],
  ["Analysis worker, after the first paint", [], ["worker.js", ...program("analysis-worker")], Infinity],
  ["File readers, when used", [], program("bulk-worker"), Infinity],
];

for (const [name, page, files, ceiling] of LOADS) {
  const paths = [...page, ...files.map((file) => `${assets}/${file}`)];
  const bytes = paths.reduce((sum, path) => sum + brotliCompressSync(readFileSync(`dist/${path}`)).length, 0);
  console.log(`${name}: ${(bytes / 1000).toFixed(1)} KB${ceiling < Infinity ? ` of ${ceiling / 1000} KB` : ""}`);
  if (bytes > ceiling) process.exitCode = 1;
}
