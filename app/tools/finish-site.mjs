// Trunk's last step: joins the style sheets, and names the assets folder after its content so that releases never mix.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = String(process.env.TRUNK_STAGING_DIR);
const assets = join(site, "assets");

const SHARED_STYLES = ["tokens", "controls", "builder", "conflicts", "text", "tester"];
const STYLES = { site: [...SHARED_STYLES, "site", "pages", "bulk"], widget: [...SHARED_STYLES, "widget"] };
for (const [name, parts] of Object.entries(STYLES)) {
  const text = parts.map((part) => readFileSync(`style/${part}.css`, "utf8")).join("");
  writeFileSync(join(assets, `${name}.css`), text.replace(/\/\*.*?\*\//gs, "").replace(/\n\s*/g, "\n"));
}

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
