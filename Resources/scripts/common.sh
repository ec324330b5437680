# shellcheck shell=bash
# Sourced by the other scripts in this folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# The last line is what the Swift toolchain needs in order to find libraries and link.
build_packages=(libncursesw5-dev libcurl4-openssl-dev libsqlite3-dev libxml2-dev libmd4c-dev libmd4c-html0-dev
    ca-certificates
    binutils gcc libc6-dev g++ pkg-config)

# Installs any of the named Debian packages that are missing.
require_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Without apt, make sure that this system has the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds a binary that needs no Swift toolchain, and leaves its path in $binary.
build_release() {
    command -v swift >/dev/null || { echo "Swift 6 is needed: https://www.swift.org/install" >&2; exit 1; }
    require_packages "${build_packages[@]}"
    swift build --package-path "$root" -c release --static-swift-stdlib --product newsbell >&2
    binary=$root/.build/release/newsbell
}

# Lays out the stripped binary, the man page and the completions under a prefix.
install_under() {
    local prefix=$1 zsh_folder=$2
    install -D -s "$binary" "$prefix/bin/newsbell"
    install -D -m 644 "$root/Resources/man/newsbell.1" "$prefix/share/man/man1/newsbell.1"
    local shell path
    for shell in bash:bash-completion/completions/newsbell "zsh:zsh/$zsh_folder/_newsbell" \
        fish:fish/vendor_completions.d/newsbell.fish; do
        path=$prefix/share/${shell#*:}
        mkdir -p "${path%/*}"
        "$binary" completions "${shell%%:*}" >"$path"
    done
}
