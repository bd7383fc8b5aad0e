#!/bin/sh
# The library and the tool compile and link for macOS, with zig's compiler. Nothing here can run them.
. tests/portable/common.sh

zig=$(command -v zig) || zig=$work/zig/bin/zig
if [ ! -x "$zig" ]; then
    command -v micromamba >/dev/null ||
        fail "put zig 0.13 on PATH, or micromamba so that it can be fetched; or pass EXCEPT=macos"
    set -- micromamba create -q -y -p "$work/zig" --override-channels -c conda-forge zig=0.13
    echo "$*"
    quietly "$@"
fi
export ZIG_GLOBAL_CACHE_DIR="$work/cache" ZIG_LOCAL_CACHE_DIR="$work/cache"

compile() {
    quietly "$zig" cc -target aarch64-macos -g0 -fno-sanitize=undefined "$@"
}

compile -w -c "$fetched/cjson/cJSON.c" -o "$work/cjson.o"
# The tool needs the library's private names, so the unit is built without hiding them.
sed '/KIN_ONE_UNIT/d' src/kindred.c >"$work/library.c"
# shellcheck disable=SC2086 # a list of words
compile $STRICT -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Iinclude -Isrc \
    -isystem "$build/cross-include" "$work/library.c" src/cli/*.c "$work/cjson.o" -o "$work/kindred"
