// Trunk's last step. It joins the style sheets and puts the top-level files in place. A release also gets its
// Content-Security-Policy, its list of files to keep offline, and an assets folder named after its content.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";

// `./dev serve` builds without Trunk, and names the folder.
const [givenSite] = process.argv.slice(2);
const site = givenSite ?? String(process.env.TRUNK_STAGING_DIR);
const assets = join(site, "assets");

const SHARED_STYLES = [
  "tokens",
  "controls",
  "builder",
  "row-fields",
  "row-widths",
  "outline",
  "conflicts",
  "text",
  "tester",
];
const STYLES = {
  site: [...SHARED_STYLES, "site", "start", "pages", "bulk", "suggestions", "hosts"],
  widget: [...SHARED_STYLES, "widget"],
};
const PAGES = ["index.html", "embed.html", "embed.js"];
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' https: http:";

/** @param {string} path @param {(text: string) => string} change */
const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));

function finishRelease() {
  const files = readdirSync(assets).sort();
  for (const file of files.filter((name) => /\.(js|css)$/.test(name))) {
    const options = file.endsWith(".css") ? { loader: /** @type {const} */ ("css") } : {};
    rewrite(join(assets, file), (text) => transformSync(text, { minify: true, ...options }).code);
  }
  // The reload script of `trunk serve` is inline, so only a release can have the policy.
  rewrite(join(site, "index.html"), (text) =>
    text.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n    <title>`),
  );

  const hash = createHash("sha256");
  for (const path of [...files.map((file) => join(assets, file)), ...PAGES.map((page) => join(site, page))])
    hash.update(readFileSync(path));
  const folder = `assets-${hash.digest("hex").slice(0, 12)}`;
  renameSync(assets, join(site, folder));

  const kept = JSON.stringify([...PAGES, ...files.map((file) => `${folder}/${file}`)]);
  for (const page of [...PAGES, "offline.js"])
    rewrite(join(site, page), (text) =>
      text.replaceAll("assets/", `${folder}/`).replace("FILES = []", `FILES = ${kept}`),
    );
}

for (const [name, parts] of Object.entries(STYLES))
  writeFileSync(join(assets, `${name}.css`), parts.map((part) => readFileSync(`style/${part}.css`, "utf8")).join(""));
for (const file of readdirSync(join(assets, "root"))) renameSync(join(assets, "root", file), join(site, file));
for (const unused of ["root", "bookmarklet.js"]) rmSync(join(assets, unused), { recursive: true });
const relay = encodeURI(process.env.ROBOTSMITH_RELAY ?? "");
rewrite(join(site, "index.html"), (text) => text.replace('relay" content=""', () => `relay" content="${relay}"`));
if (process.env.TRUNK_PROFILE === "release" || givenSite) finishRelease();
