#!/bin/sh
# The tutorial's program builds, outside the checkout, against an install made from the source
# archive and from a clone: through pkg-config and through CMake, shared and static.
# shellcheck disable=SC2046 # pkg-config prints a list of words
. tests/package/common.sh

# Each build of the program must print what the first did, starting with no save.
runs() {
    mkdir "$1.run"
    cp goblins.json "$1.run"
    (cd "$1.run" && LD_LIBRARY_PATH=$prefix/lib "../$(basename "$1")") >output || fail "$1 failed"
    [ -s output ] || fail "$1 printed nothing"
    [ -f expected ] || cp output expected
    cmp output expected || fail "$1 printed: $(cat output)"
}

serves_the_tutorial() (
    prefix=$1-prefix
    plain_make -s -C "$1" install PREFIX="$prefix-before-moving"
    mv "$prefix-before-moving" "$prefix"
    mkdir "$1-game"
    cd "$1-game"
    cp "$1/docs/examples/tutorial.c" "$1/docs/examples/goblins.json" \
        "$1/tests/package/CMakeLists.txt" .
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
    strict='-std=c11 -Wall -Wextra -Wpedantic -Werror'

    "$prefix/bin/kindred" --version >version
    contains version "$(pkg-config --modversion kindred)"
    "$prefix/bin/kindred" check "$(pkg-config --variable=pkgdatadir kindred)/starter" >/dev/null
    [ -f "$prefix/share/man/man1/kindred.1" ] || fail "no man page"

    $CC $strict tutorial.c $(pkg-config --cflags --libs kindred) -o shared
    runs shared
    if [ "$(uname -s)" != Darwin ]; then
        objdump -p shared | grep -q "NEEDED  *libkindred\\.so\\.$(abi_in "$1")\$" || fail "wrong soname"
    fi

    cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$prefix" >cmake.log
    cmake --build cmake >>cmake.log
    runs cmake/with_shared

    rm "$prefix"/lib/libkindred*.so* "$prefix"/lib/libkindred*.dylib 2>/dev/null || true
    runs cmake/with_static
    $CC $strict tutorial.c $(pkg-config --static --cflags --libs kindred) -o static
    runs static
)

stages_and_uninstalls() {
    stage="$scratch/a stage"
    plain_make -s -C "$1" install DESTDIR="$stage" PREFIX='/opt/my games'
    [ "$(ls "$stage")" = opt ] || fail "installed outside the prefix: $(ls "$stage")"
    eval "set -- \"\$1\" $(PKG_CONFIG_PATH="$stage/opt/my games/lib/pkgconfig:${PKG_CONFIG_PATH-}" \
        pkg-config --cflags-only-I kindred)"
    [ -f "${2#-I}/kindred.h" ] || fail "pkg-config gives $2"
    lacks "$stage/opt/my games/lib/pkgconfig/kindred.pc" "$stage"
    lacks "$stage/opt/my games/lib/cmake/kindred/kindred-config.cmake" "$stage"

    echo '{}' >"$stage/opt/my games/share/kindred/mine.json"
    plain_make -s -C "$1" uninstall DESTDIR="$stage" PREFIX='/opt/my games'
    left=$(cd "$stage" && find . ! -type d)
    [ "$left" = './opt/my games/share/kindred/mine.json' ] || fail "after uninstall: $left"
}

unpack_dist "$scratch/archive"
serves_the_tutorial "$scratch/archive"
stages_and_uninstalls "$scratch/archive"

if [ -e .git ]; then
    git clone -q . "$scratch/clone"
    serves_the_tutorial "$scratch/clone"
    changed=$(git -C "$scratch/clone" status --porcelain)
    [ -z "$changed" ] || fail "building left files that git does not ignore: $changed"
fi
