// Run by `.ci/packages.sh` in an empty project that has installed the tarball.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { diff, lint, test } from "robotsmith";

const robots = "User-agent: *\nAllow: /a/b\nDisallow: /a\nDisallow: /a/c\n";

assert.deepEqual(
  test(robots, ["https://e.example/a\n/b", "/a/ü", "https://other.example/"]).map(({ verdict, line }) => [
    verdict,
    line,
  ]),
  [
    ["allow", 2],
    ["disallow", 3],
    ["other-site", null],
  ],
);
assert.deepEqual(test(robots, []), []);
assert.match(
  String(test(Buffer.from("User-agent: msnbot\nDisallow: /"), ["/"], { agent: "bingbot" })[0].uncertain),
  /msnbot/,
);
assert.deepEqual(
  lint(robots).map(({ code, line }) => [code, line]),
  [["no-effect", 4]],
);
assert.deepEqual(diff(robots, "User-agent: *\nDisallow: /a", { agent: "Googlebot" }).changes, [
  { agents: ["Googlebot"], example: "/a/b", old: "allow", new: "disallow", oldLine: 2, newLine: 2 },
]);
assert.throws(() => test(robots, ["/"], { site: "not a site" }), /not a site/);
assert.ok(existsSync(new URL(import.meta.resolve("robotsmith/widget/embed.js"))));
console.log("The npm package works.");
