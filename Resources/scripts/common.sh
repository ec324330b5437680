# shellcheck shell=bash
# Sourced by the other scripts in this folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# The last line is what the Swift toolchain needs in order to find libraries and link.
build_packages=(libncurses-dev libcurl4-openssl-dev libsqlite3-dev libxml2-dev libmd4c-dev libmd4c-html0-dev
    ca-certificates
    binutils gcc libc6-dev g++ pkgconf)

# Tells whether a system without apt has what a Debian package provides.
has_equivalent_of() {
    case $1 in
        libncurses-dev) pkg-config --exists ncursesw ;;
        libcurl4-openssl-dev) pkg-config --atleast-version=7.87 libcurl ;;
        libsqlite3-dev) pkg-config --atleast-version=3.38 sqlite3 ;;
        libxml2-dev) pkg-config --exists libxml-2.0 ;;
        libmd4c-dev) pkg-config --exists md4c ;;
        libmd4c-html0-dev) pkg-config --exists md4c-html ;;
        libc6-dev) [[ -e /usr/include/stdio.h ]] ;;
        ca-certificates) [[ -d /etc/ssl/certs ]] ;;
        tzdata) [[ -d /usr/share/zoneinfo ]] ;;
        ncurses-term) infocmp tmux-256color ;;
        ncurses-bin) command -v infocmp ;;
        binutils) command -v ld ;;
        pkgconf) command -v pkg-config ;;
        procps) command -v ps ;;
        python3-venv) python3 -c 'import ensurepip' ;;
        dpkg-dev) command -v dpkg-shlibdeps ;;
        *) command -v "$1" ;;
    esac &>/dev/null
}

# Installs any of the named Debian packages that are missing. Without apt, it names them and stops.
require_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        for package; do
            has_equivalent_of "$package" || missing+=("$package")
        done
        ((${#missing[@]})) || return 0
        echo "Install this system's equivalents of these Debian packages: ${missing[*]}" >&2
        echo "README.md has the names for Fedora and Arch." >&2
        exit 1
    fi

    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

require_swift() {
    command -v swift >/dev/null || { echo "Swift 6 is needed: https://www.swift.org/install" >&2; exit 1; }
}

# Builds a binary that needs no Swift toolchain, and leaves its path in $binary.
build_release() {
    require_swift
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
