#!/bin/sh
# Every example in the manual works against an installed kindred. `make python` runs those on
# Python and LuaJIT.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
make -s install BUILD="$BUILD" PREFIX="$prefix" >/dev/null

# The library may have been built with sanitizers, and then the examples must be.
printf '#!/bin/sh\nPATH="%s" exec %s %s "$@" %s\n' "$PATH" "$CC" "$CFLAGS" "$LDFLAGS" >"$prefix/bin/cc"
chmod +x "$prefix/bin/cc"

set -- README.md
for page in docs/*.md; do
    case $page in docs/python.md | docs/luajit.md) ;; *) set -- "$@" "$page" ;; esac
done
unset MAKEFLAGS MAKELEVEL
PATH=$prefix/bin:$PATH CC=cc CMAKE_PREFIX_PATH=$prefix \
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} \
    LD_LIBRARY_PATH=$prefix/lib DYLD_LIBRARY_PATH=$prefix/lib \
    "$PYTHON" tests/docs/examples.py "$scratch" "$@"

# tests/game holds the game's page to the real screen.
capture() { sed -n '/^```text$/,/^```$/p' "$1" | sed '/^```$/q'; }
[ "$(capture README.md)" = "$(capture docs/game.md)" ] || {
    echo "README.md and docs/game.md show different screens" && exit 1
}
