#!/bin/sh
# Installs or upgrades niwa under ~/.local, with no sudo, and then hands it any arguments:
#
#   curl -fsSL <this file's address> | sh -s -- init USER --apply
#
# NIWA_RELEASE_URL names another folder of archives, and may be a file:// address.
#
# All of it is inside one pair of braces, so a download that is cut short runs nothing.
{
  set -eu

  # The copy that is published with a release has its repository's address here.
  RELEASES=''

  say() { printf '%s\n' "$*" >&2; }
  fail() {
    say "error: $1"
    say "  $2"
    exit 1
  }

  platform() {
    system=$(uname -s)
    processor=$(uname -m)
    # Under Rosetta, uname says that it is an Intel Mac.
    if [ "$system" = Darwin ] && [ "$(sysctl -n hw.optional.arm64 2> /dev/null)" = 1 ]; then
      processor=arm64
    fi
    case "$system $processor" in
      'Darwin arm64') echo darwin-arm64 ;;
      'Darwin x86_64') echo darwin-x64 ;;
      'Linux aarch64' | 'Linux arm64') echo linux-arm64 ;;
      'Linux x86_64') echo linux-x64 ;;
      *) fail "there is no niwa for $system on $processor" 'It runs on macOS and Linux, on arm64 and x86_64.' ;;
    esac
  }

  download() {
    curl --fail --silent --show-error --location --retry 2 --output "$work/$1" --url "$releases/$1" ||
      fail "could not download $releases/$1; nothing was changed" 'Check the network, then try again.'
  }

  sha256() {
    if command -v sha256sum > /dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-64
  }

  # Each version has a folder named after its hash, and appears there whole or not at all.
  unpack() {
    tar -xzf "$work/$archive" -C "$work" --no-same-owner ||
      fail "could not unpack $archive; nothing was changed" 'Check that the disk has room.'
    XDG_CACHE_HOME=$work "$work/niwa/niwa" --version > /dev/null ||
      fail 'the new niwa does not run on this machine; nothing was changed' 'Install it with npm instead.'
    if [ -d "$folder" ] && ! "$folder/niwa" --help > /dev/null 2>&1; then mv "$folder" "$work/damaged"; fi
    [ -d "$folder" ] || mv "$work/niwa" "$folder"
  }

  # One rename changes the version. The one before stays, as a watcher may be running it.
  switch() {
    before=$(sed -n 's/^# version //p' "$lib/niwa" 2> /dev/null) || before=
    quoted=\'$(printf %s "$folder" | sed "s/'/'\\\\''/g")\'
    printf '#!/bin/sh\n# version %s\nexec %s/node %s/dist/niwa.cjs "$@"\n' \
      "${folder##*/}" "$quoted" "$quoted" > "$work/command"
    chmod 755 "$work/command"
    sync
    mv -f "$work/command" "$lib/niwa"
    [ "$before" != "${folder##*/}" ] || return 0
    for old in "$lib"/v-*; do
      case ${old##*/} in "${folder##*/}" | "$before") ;; *) rm -rf "$old" ;; esac
    done
  }

  # Whatever else has that name is somebody's, and is kept.
  link() {
    [ "$(readlink "$bin/niwa")" != "$lib/niwa" ] || return 0
    if [ -e "$bin/niwa" ] || [ -L "$bin/niwa" ]; then
      kept=$bin/niwa.before
      while [ -e "$kept" ] || [ -L "$kept" ]; do kept=$kept.before; done
      mv "$bin/niwa" "$kept"
      say "Another niwa was there, and is now $kept."
    fi
    ln -s "$lib/niwa" "$bin/niwa"
  }

  # shellcheck disable=SC2016,SC2088 # These lines are for the person to type.
  advise() {
    case :$PATH: in
      *:"$bin":*)
        [ "$(command -v niwa)" = "$bin/niwa" ] || say "$(command -v niwa) comes before it on PATH."
        return
        ;;
    esac
    case ${SHELL:-} in
      */fish) line='fish_add_path ~/.local/bin' ;;
      */zsh) line='echo '\''export PATH="$HOME/.local/bin:$PATH"'\'' >> ~/.zprofile' ;;
      *) line='echo '\''export PATH="$HOME/.local/bin:$PATH"'\'' >> ~/.profile' ;;
    esac
    say '~/.local/bin is not on PATH. Unless your config sees to that, run this and open a new terminal:'
    say "  $line"
  }

  case ${HOME:-} in /*) ;; *) fail 'HOME is not set to an absolute path' 'Set HOME to your home folder.' ;; esac
  [ -z "${SUDO_USER:-}" ] || [ "$(id -u)" != 0 ] ||
    fail 'under sudo, niwa would belong to root; nothing was changed' 'Run this without sudo.'
  releases=${NIWA_RELEASE_URL:-$RELEASES}
  releases=${releases%/}
  [ -n "$releases" ] ||
    fail 'this copy of the installer names no release' 'Use the one from a release, or set NIWA_RELEASE_URL.'
  archive=niwa-$(platform).tar.gz
  lib=$HOME/.local/lib/niwa
  bin=$HOME/.local/bin

  mkdir -p "$lib" "$bin"
  work=$(mktemp -d "$lib/.new.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  say "Downloading ${archive}..."
  download "$archive.sha256"
  download "$archive"
  hash=$(sha256 < "$work/$archive")
  [ "$hash" = "$(cut -c 1-64 "$work/$archive.sha256")" ] ||
    fail "$archive does not have the hash that was published; nothing was changed" 'Try again.'
  folder=$lib/v-$(printf %.12s "$hash")
  unpack
  switch
  link
  rm -rf "$work"
  say "Installed $("$lib/niwa" --version) as ~/.local/bin/niwa."
  advise

  [ $# -gt 0 ] || exit 0
  case $0 in *install.sh) exec "$lib/niwa" "$@" ;; esac
  # Standard input is this script, so questions need the terminal itself.
  if (: < /dev/tty) 2> /dev/null; then exec "$lib/niwa" "$@" < /dev/tty; fi
  exec "$lib/niwa" "$@" < /dev/null
}
