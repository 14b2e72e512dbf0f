import start, { File } from "./core.js";

const address = new URL("core_bg.wasm", import.meta.url);
// Node cannot fetch a file; bundlers and browsers never take that branch.
const fileSystem = "node:fs/promises";
await start({
  module_or_path:
    address.protocol === "file:"
      ? (await import(/* webpackIgnore: true */ /* @vite-ignore */ fileSystem)).readFile(address)
      : address,
});

const VERDICTS = /** @type {const} */ (["allow", "disallow", "other-site"]);

/**
 * @template T
 * @param {import("./index.js").Robots} robots
 * @param {import("./index.js").Options} options
 * @param {(file: File) => T} ask
 */
function withFile(robots, { agent, dialect, site }, ask) {
  if (typeof robots !== "string" && !ArrayBuffer.isView(robots))
    throw new TypeError("robots must be a string or a Uint8Array");
  const file = new File(typeof robots === "string" ? new TextEncoder().encode(robots) : robots, agent, dialect, site);
  try {
    return ask(file);
  } finally {
    file.free();
  }
}

/** @type {typeof import("./index.js").test} */
export const test = (robots, urls, options = {}) =>
  withFile(robots, options, (file) => {
    const judge = (/** @type {readonly string[]} */ lines) =>
      file.test(new TextEncoder().encode(lines.join("\n")), options.anySite === true);
    let codes = judge(urls);
    // The URL Standard drops line breaks inside a URL.
    if (codes.length > urls.length) codes = judge(urls.map((url) => url.replace(/[\r\n]/g, "")));
    const results = new Array(urls.length);
    for (let at = 0; at < urls.length; at++) {
      const code = codes[at];
      const uncertain = code & 4 ? (file.doubt(urls[at]) ?? null) : null;
      results[at] = { url: urls[at], verdict: VERDICTS[code & 3], line: code >>> 3 || null, uncertain };
    }
    return results;
  });

/** @type {typeof import("./index.js").lint} */
export const lint = (robots, options = {}) => withFile(robots, options, (file) => JSON.parse(file.lint()));

/** @type {typeof import("./index.js").diff} */
export const diff = (older, newer, options = {}) =>
  withFile(older, options, (old) => withFile(newer, options, (file) => JSON.parse(old.diff(file))));
