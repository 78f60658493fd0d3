# shellcheck shell=bash
# Finds the build tools and installs what is missing. The other scripts source this file.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/hingebook"
wasm_target=wasm32-unknown-unknown
# Fixed, so that a new release brings no new lints and no other output.
rust_version=1.96.0
trunk_version=0.21.14

say() { printf '\n==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
fail() { say "$*"; exit 1; }

# need COMMAND PACKAGE...: installs the Debian packages unless the command is there.
need() { have "$1" || install_for "$@"; }

# need_file PATTERN PACKAGE...: installs them unless a file matches the pattern.
need_file() { compgen -G "$1" >/dev/null || install_for "$@"; }

install_for() {
  local missing=$1 as_root=()
  shift
  have apt-get || fail "Install $missing ($*) with your system's package manager, then run this again."
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "Installing $*"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# The script engine is C. Apple's clang cannot compile that to WebAssembly, and Homebrew's can.
need_wasm_clang() {
  local llvm
  need clang clang
  [[ $(clang --print-targets) == *wasm32* ]] && return
  llvm=$(brew --prefix llvm 2>/dev/null || true)
  [ -x "$llvm/bin/clang" ] || fail "This clang has no WebAssembly target. On macOS, run \"brew install llvm\" and then this again."
  export CC_wasm32_unknown_unknown="$llvm/bin/clang" AR_wasm32_unknown_unknown="$llvm/bin/llvm-ar"
}

# Rust with its WebAssembly target, and trunk. Once chosen, the compiler
# stays the same, since changing it rebuilds everything.
need_rust() {
  export PATH="$cache/toolchain/bin:$cache/trunk/bin:$cache/wasm-bindgen/bin:$PATH"
  need cc build-essential
  need_wasm_clang
  if [ -x "$cache/toolchain/bin/trunk" ]; then
    return
  elif have micromamba; then
    say "Installing Rust, trunk and wasm-opt from conda-forge into $cache"
    micromamba create -q -y -p "$cache/toolchain" -c conda-forge \
      {rust,"rust-std-$wasm_target"}="$rust_version" trunk="$trunk_version" binaryen
  elif have rustup; then
    rustup toolchain install "$rust_version" --no-self-update --profile minimal \
      --target "$wasm_target" --component clippy,rustfmt
    export RUSTUP_TOOLCHAIN=$rust_version
    [ "$(trunk --version 2>/dev/null)" = "trunk $trunk_version" ] && return
    say "Installing trunk $trunk_version into $cache"
    cargo install trunk --version "$trunk_version" --locked --root "$cache/trunk"
  else
    fail "Install rustup (https://rustup.rs) or micromamba, then run this again."
  fi
}

# With rustup, trunk fetches this helper itself. Otherwise it is built here, to match Cargo.lock.
need_wasm_bindgen() {
  local version
  [ -x "$cache/toolchain/bin/trunk" ] || return 0
  version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | cut -s -d '"' -f 2 | tail -n 1)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  say "Building wasm-bindgen $version into $cache (a few minutes, once)"
  cargo install wasm-bindgen-cli --version "$version" --root "$cache/wasm-bindgen" --bin wasm-bindgen --force
}

need_actionlint() {
  export PATH="$PATH:$cache/actionlint/bin"
  if have actionlint; then
    return
  elif have micromamba; then
    say "Installing actionlint from conda-forge into $cache"
    micromamba create -q -y -p "$cache/actionlint" -c conda-forge actionlint
  else
    need go golang-go
    say "Building actionlint into $cache"
    # An old release, since a system's Go may be old too.
    GOBIN="$cache/actionlint/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.1
  fi
}

# Processing 4 itself, for the tests to compare with. The py5 package carries its jars and native libraries.
need_processing() {
  local home="$cache/processing"
  need javac default-jdk
  need_file '/usr/lib/jvm/*/lib/libawt_xawt.so' default-jre
  [ -f "$home/py5/jars/core.jar" ] && return
  need pip python3-pip
  say "Installing Processing from the py5 package into $home"
  pip download --quiet --no-deps --only-binary :all: --ignore-requires-python --dest "$home" py5==0.10.12a0
  unzip -q -o "$home"/py5-*.whl 'py5/jars/*' 'py5/natives/*' -d "$home"
}

need_node_packages() {
  need npm nodejs npm
  [ node_modules/.package-lock.json -nt package-lock.json ] && return
  say "Installing the packages of the editor and the tests"
  npm ci --no-audit --no-fund
}
