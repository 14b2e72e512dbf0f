#!/usr/bin/env bash
# Every command has to end on input built to hurt, within a cap on memory and a generous one on time.
set -euo pipefail
robotsmith=$PWD/target/release/robotsmith
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

node - <<'SCRIPT'
const { writeFileSync } = require("node:fs");
const letter = (n) => String.fromCharCode(97 + (n % 26));
const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const kind = (n) => (n % 2 ? "Allow" : "Disallow");
writeFileSync("plain", "User-agent: *\nDisallow: /a\n");
writeFileSync("wild.txt", `User-agent: *\n${lines(28_000, (n) => `${kind(n)}: /*${letter(n)}*${letter(n / 26)}*${letter(n / 676)}`)}`);
writeFileSync("groups.txt", lines(12_000, (n) => `User-agent: bot${n}\nDisallow: /${n}`));
writeFileSync("stack.txt", `${lines(8_000, (n) => `User-agent: bot${n}\nCrawl-delay: 1`)}\n${lines(8_000, (n) => `${kind(n)}: /${n}`)}`);
writeFileSync("copies.txt", `User-agent: *\n${lines(50_000, () => "Allow: /")}`);
writeFileSync("line.txt", `User-agent: *\nDisallow: /${"a*".repeat(5_000_000)}`);
writeFileSync("blank.txt", `User-agent: *\nDisallow: /a\nDisallow: /a/b${"\n".repeat(10_400_000)}`);
writeFileSync("bomb.gz", require("node:zlib").gzipSync(Buffer.alloc(300e6, "\n")));
SCRIPT

# Passes on any answer, a refusal included; fails on a crash or a hang.
ends() {
  local status=0
  (ulimit -v 1000000 && timeout 60 "$robotsmith" "$@" >/dev/null 2>&1) || status=$?
  ((status <= 2)) || { echo "robotsmith $* ended with $status" >&2 && exit 1; }
}

for file in *.txt; do
  for command in lint outline tidy annotate crawlers report; do ends "$command" "$file"; done
  ends export "$file" --to shopify --live "$file"
  ends export "$file" --to nextjs
  ends diff plain "$file"
  ends test "$file" /a/b/c
done
ends test plain --urls bomb.gz
echo "Every command ended on every awkward file."
