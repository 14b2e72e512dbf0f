# shellcheck shell=bash
# Installs missing tools into a cache outside the checkout, so that a fresh clone reuses them.

TOOLS=${ROBOTSMITH_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/robotsmith}
TRUNK_VERSION=0.22.1
# The newest that conda-forge has. Where GitHub is out of reach, it saves ten minutes of compiling.
TRUNK_CONDA_VERSION=0.21.14
BINARYEN_VERSION=121
LEPTOSFMT_VERSION=0.1.33
NEXT_VERSION=16.5.3
export PATH=$TOOLS/bin:$TOOLS/conda/bin:$TOOLS/node/node_modules/.bin:$PATH

has() { command -v "$1" >/dev/null; }

# Prebuilt programs, where micromamba is at hand. Fails otherwise.
from_conda() {
  local verb=create
  has micromamba || return 1
  [[ ! -d $TOOLS/conda/conda-meta ]] || verb=install
  micromamba "$verb" --yes --quiet --prefix "$TOOLS/conda" --channel conda-forge "$@"
}

# A program from its makers' own release on GitHub: from_release PROGRAM REPOSITORY TAG FILE. Fails without a network.
from_release() {
  local folder program
  folder=$(mktemp -d)
  curl --fail --silent --location --connect-timeout 5 "https://github.com/$2/releases/download/$3/$4" |
    tar -xz -C "$folder" 2>/dev/null || return 1
  program=$(find "$folder" -type f -name "$1")
  "$program" --version >/dev/null && mkdir -p "$TOOLS/bin" && install "$program" "$TOOLS/bin"
}

# This machine's name in a release's files. On Linux, `$1` is the C library.
release_target() {
  local machine
  machine=$(uname -m | sed s/arm64/aarch64/)
  if [[ $(uname) == Darwin ]]; then echo "$machine-apple-darwin"; else echo "$machine-unknown-linux-$1"; fi
}

# A tool runs for seconds, so optimising it fully would cost more time than it saves.
from_source() {
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install --locked --force --root "$TOOLS" "$@"
}

# Debian's packages, when running as root. Fails otherwise.
from_apt() {
  has apt-get && [[ $(id -u) == 0 ]] && apt-get update -qq && apt-get install -y -qq "$@" >/dev/null
}

need_wasm_tools() {
  local bindgen
  rustup target list --installed | grep -qx wasm32-unknown-unknown || rustup target add wasm32-unknown-unknown
  need_node_packages
  # The command has to be the very version of the crate.
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $bindgen" ]] ||
    from_release wasm-bindgen wasm-bindgen/wasm-bindgen "$bindgen" "wasm-bindgen-$bindgen-$(release_target musl).tar.gz" ||
    from_source wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --no-default-features
}

need_site_tools() {
  need_wasm_tools
  trunk --version 2>/dev/null | grep -qFx -e "trunk $TRUNK_VERSION" -e "trunk $TRUNK_CONDA_VERSION" ||
    from_release trunk trunk-rs/trunk "v$TRUNK_VERSION" "trunk-$(release_target gnu).tar.gz" ||
    from_conda "trunk=$TRUNK_CONDA_VERSION" ||
    from_source trunk --version "$TRUNK_VERSION"
}

need_optimiser() {
  [[ $(command -v wasm-opt) == "$TOOLS"/* ]] || from_conda "binaryen=$BINARYEN_VERSION" ||
    npm install --silent --prefix "$TOOLS/node" "binaryen@$BINARYEN_VERSION"
}

need_node_packages() {
  [[ app/node_modules/.package-lock.json -nt app/package-lock.json ]] || npm ci --silent --prefix app
}

# Sets CHROMIUM to the browser's path, or leaves it empty for Playwright's own.
need_browser() {
  [[ -n ${CHROMIUM:-} ]] || has chromium || from_apt chromium || npx --no-install --prefix app playwright install --with-deps chromium
  export CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
}

# What only `.ci/run` uses: linters, Google's parser, docs generators, the platforms that `export` writes for, and Firefox.
need_ci_tools() {
  rustup component add rustfmt clippy 2>/dev/null || cargo clippy --version
  [[ -d $TOOLS/python ]] || python3 -m venv "$TOOLS/python"
  export PATH=$TOOLS/python/bin:$PATH
  pip install --quiet --requirement .ci/requirements.txt
  has leptosfmt || cargo install --locked --root "$TOOLS" leptosfmt --version "$LEPTOSFMT_VERSION"
  has shellcheck || from_apt shellcheck || from_conda shellcheck
  has mdbook || from_conda mdbook || cargo install --locked --root "$TOOLS" mdbook
  has php || from_apt php-cli || from_conda php
  ruby -e 'require "liquid"' 2>/dev/null || from_apt ruby ruby-liquid || gem install --user-install liquid
  [[ -d $TOOLS/next/node_modules/next ]] ||
    npm install --silent --no-audit --omit=optional --legacy-peer-deps --prefix "$TOOLS/next" "next@$NEXT_VERSION"
  has firefox-esr || has firefox || from_apt firefox-esr
}
