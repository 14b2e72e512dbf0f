// Has Next.js's own code turn each robots.ts into text: nextjs.cjs FILE...

const { readFileSync, writeFileSync } = require("node:fs");
const { transformSync } = require("esbuild");
const { resolveRobots } = require("next/dist/build/webpack/loaders/metadata/resolve-route-data");

for (const path of process.argv.slice(2)) {
  writeFileSync(`${path}.cjs`, transformSync(readFileSync(path, "utf8"), { loader: "ts", format: "cjs" }).code);
  writeFileSync(`${path}.txt`, resolveRobots(require(`${path}.cjs`).default()));
}
