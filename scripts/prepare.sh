# shellcheck shell=bash
# Sourced by the other scripts: goes to the project's root, and offers `need`.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# To build, and then to draw in a window on X11 or Wayland, with or without a graphics card.
# shellcheck disable=SC2034
game_packages=(
    build-essential pkg-config libasound2-dev libudev-dev libwayland-dev
    libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6
)

# Installs those of the named Debian packages that are missing. On other systems it names them.
need() {
    if ! command -v cargo >/dev/null; then
        echo "Whiskerwatt needs Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
        exit 1
    fi
    if ! command -v apt-get >/dev/null; then
        echo "If the build or the start fails, install your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update --quiet >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${missing[@]}" >&2
}

# Tools that no package manager has go here.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/whiskerwatt/tools

# The game's version.
version() {
    cargo pkgid -p whiskerwatt | sed 's/.*[#@]//'
}

has_target() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]]
}

# Installs conda-forge's packages among the tools, and puts those first on the PATH.
need_from_conda() {
    if ! command -v micromamba >/dev/null; then
        echo "Install $*, or install micromamba so that this script can." >&2
        exit 1
    fi
    local package missing=() verb=install
    for package in "$@"; do
        compgen -G "$tools/conda/conda-meta/${package/=/-}-*.json" >/dev/null || missing+=("$package")
    done
    [[ -d $tools/conda ]] || verb=create
    ((${#missing[@]} == 0)) || micromamba "$verb" --yes --quiet --prefix "$tools/conda" --channel conda-forge "${missing[@]}" >&2
    PATH=$tools/conda/bin:$PATH
}

# For where rustup can fetch nothing. Arguments are further parts of Rust. It builds in a folder of its own, since two
# compilers would keep rebuilding each other's work.
use_conda_rust() {
    local parts=(rust "$@")
    need_from_conda "${parts[@]/%/=1.96.0}"
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/ports
}

# Makes `cargo` one that can build for a target.
need_target() {
    has_target "$1" || rustup target add "$1" 2>/dev/null || use_conda_rust "rust-std-$1"
}

# Node, and the packages that check and test the page.
need_node() {
    command -v npm >/dev/null || need nodejs npm
    [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm --prefix web ci --no-audit --no-fund >&2
}
