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
# Cargo takes a crate from git for unchanged while its version is the same. Only other crates may be reused.
rm -rf "$CARGO_TARGET_DIR"/debug/build/robotsmith*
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
# The packed command serves the site from a folder that has none.
tar -xzf "$root/target/packages/robotsmith-command.tar.gz"
./robotsmith serve --port 0 >address &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
until [[ -s address ]]; do kill -0 $server && sleep 0.1 || exit 1; done
program=$(cd "$root/dist" && echo assets-*/site_bg.wasm)
[[ $(curl --fail --silent --noproxy '*' --output served.wasm --write-out '%{content_type}' "$(grep -o 'http.*' address)$program") == application/wasm ]]
cmp served.wasm "$root/dist/$program"
tar -tzf "$root/target/packages/robotsmith-site.tar.gz" ./index.html ./embed.js
