#!/usr/bin/env bash
# Installs each package outside the checkout, as a user would, and makes it do its job. Run after `./dev build`.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
printf 'User-agent: *\nDisallow: /a\n' >"$work/robots.txt"

does_its_job() {
  (cd "$work" && "$1/bin/robotsmith" test robots.txt /a/b --expect disallow && "$1/bin/robotsmith" lint robots.txt)
}

cargo package --quiet --locked --allow-dirty --no-verify
patches=()
for crate in target/package/robotsmith-*.crate; do
  tar -xzf "$crate" -C "$work"
  folder=$(basename "$crate" .crate)
  [[ $folder == robotsmith-[0-9]* ]] || patches+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'")
done
export CARGO_TARGET_DIR=$root/target/installs
(cd "$work" && cargo install --quiet --debug --root from-package --path robotsmith-[0-9]* "${patches[@]}")
does_its_job "$work/from-package"
(cd "$work" && cargo install --quiet --debug --locked --root from-git --git "file://$root" robotsmith)
does_its_job "$work/from-git"

cd "$work"
echo '{ "type": "module" }' >package.json
npm install --silent --no-audit "$root"/target/packages/robotsmith-*.tgz
cp "$root/crates/js/use-package.mjs" .
"$root/app/node_modules/.bin/tsc" --noEmit --strict --checkJs --module nodenext --types node --typeRoots "$root/app/node_modules/@types" use-package.mjs
node use-package.mjs
tar -tzf "$root/target/packages/robotsmith-site.tar.gz" ./index.html ./embed.js
