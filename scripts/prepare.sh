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
