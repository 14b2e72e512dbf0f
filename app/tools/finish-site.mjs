// Trunk's last step: completes the assets, and names their folder after its content so that releases never mix.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { addWorker, shrink } from "./programs.mjs";

const site = String(process.env.TRUNK_STAGING_DIR);
const assets = join(site, "assets");

const SHARED_STYLES = ["tokens", "controls", "builder", "conflicts", "text", "tester"];
const STYLES = { site: [...SHARED_STYLES, "site", "pages", "bulk"], widget: [...SHARED_STYLES, "widget"] };
for (const [name, parts] of Object.entries(STYLES)) {
  const text = parts.map((part) => readFileSync(`style/${part}.css`, "utf8")).join("");
  writeFileSync(join(assets, `${name}.css`), transformSync(text, { loader: "css", minify: true }).code);
}

// In the order in which the messages crate numbers them.
const catalogue = ["builder", "bulk", "guide", "pages", "terms"].map((name) =>
  readFileSync(`crates/messages/catalogue/${name}.txt`, "utf8"),
);
writeFileSync(
  join(assets, "turkish.txt"),
  [...catalogue.join("\n").matchAll(/^ {2}tr = (.*)$/gm)].map(([, text]) => text).join("\n"),
);

for (const name of ["site", "widget"]) shrink(assets, name);
for (const name of ["analysis-worker", "bulk-worker"]) addWorker(assets, name);
for (const script of readdirSync(assets)
  .filter((file) => file.endsWith(".js"))
  .map((file) => join(assets, file)))
  writeFileSync(script, transformSync(readFileSync(script), { format: "esm", minify: true }).code);

for (const file of readdirSync(join(assets, "root"))) renameSync(join(assets, "root", file), join(site, file));
for (const unused of ["root", "bookmarklet.js"]) rmSync(join(assets, unused), { recursive: true });

const pages = ["index.html", "embed.html", "embed.js"];
const files = readdirSync(assets).sort();
const hash = createHash("sha256");
for (const path of [...files.map((file) => join(assets, file)), ...pages.map((page) => join(site, page))])
  hash.update(readFileSync(path));
const folder = `assets-${hash.digest("hex").slice(0, 12)}`;
renameSync(assets, join(site, folder));

const kept = [...pages, ...files.filter((file) => !file.startsWith("bulk-worker")).map((file) => `${folder}/${file}`)];
for (const page of [...pages, "offline.js"]) {
  const text = readFileSync(join(site, page), "utf8").replaceAll("assets/", `${folder}/`);
  writeFileSync(join(site, page), text.replace("FILES = []", `FILES = ${JSON.stringify(kept)}`));
}
