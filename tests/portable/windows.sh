#!/bin/sh
# The Makefile builds the libraries, the tool and the tests with MinGW, and Wine runs them.
. tests/portable/common.sh

# The dependencies, as a package manager would install them.
deps=$work/deps
mingw="$MINGW-gcc -w -DCJSON_HIDE_SYMBOLS -I$build/cross-include"

# package NAME VERSION [OBJECT]
package() {
    printf 'Name: %s\nDescription:\nVersion: %s\nCflags: -I%s -I%s -DCJSON_HIDE_SYMBOLS\nLibs: %s\n' \
        "$1" "$2" "$deps" "$build/cross-include" "${3:+$deps/$3}" >"$deps/$1.pc"
}

if [ ! -f "$deps/libzstd.pc" ]; then
    mkdir -p "$deps"
    cp "$fetched"/zstd/zstd*.h "$(pkg-config --variable=includedir check)/check.h" "$deps"
    echo '#include <stdint.h>' >"$deps/check_stdint.h"
    $mingw -c "$fetched/cjson/cJSON.c" -o "$deps/cjson.o"
    printf '#include "%s"\n' "$fetched"/zstd/common/*.c "$fetched"/zstd/*compress/*.c |
        $mingw -DZSTD_NO_INLINE -DZSTD_DISABLE_ASM -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0 \
            -DZSTD_TRACE=0 -DXXH_INLINE_ALL -c -x c - -o "$deps/zstd.o"
    package check "$(pkg-config --modversion check)" # tests/windows/runner.c is its library
    package libxxhash "$(pkg-config --modversion libxxhash)"
    package libcjson "$(pkg-config --modversion libcjson)" cjson.o
    package libzstd "$(pkg-config --modversion libzstd)" zstd.o
fi

cross_make() {
    PKG_CONFIG_LIBDIR=$deps PKG_CONFIG_PATH='' make -s -j"$JOBS" BUILD="$work/build" CC=$MINGW-gcc \
        AR=$MINGW-ar CFLAGS=-O0 LDFLAGS=-static WERROR=1 "$@"
}

# These fail each allocation or spoil each byte in turn, which is slow and has nothing of Windows.
if [ -z "${ONLY-}" ]; then
    exhaustive='tests/faults tests/cli/test_out_of_memory tests/save/test_damage'
    export KINDRED_LEAVE_OUT=a_failed_allocation_leaves_the_old_save_or_the_new
fi

# Windows's C library cannot remove every name that a test makes. Wine finds its server by this too.
export TMPDIR="$work/scratch"
rm -rf "$TMPDIR" && mkdir "$TMPDIR"
start_wine
# Much of a test's time is spent waiting for Wine's server.
cross_make run-tests EXCEPT="${exhaustive-}" EMULATOR=wine JOBS=$((2 * JOBS))
prefix=$work/root
cross_make install PREFIX="$prefix"

# The installed libraries. Only the DLL exports names, and those are the public ones.
exports() {
    $MINGW-objdump -p "$1" | sed -n '/Name Pointer\] Table/,/^$/s/^.\[ *[0-9]*\] //p'
}
has_zstd=yes
export WINEPATH="$prefix/bin"
cmake_script "$work/installed" Windows $MINGW-gcc -DCMAKE_PREFIX_PATH="$prefix"
writes_the_same_saves wine "$work/installed/script.exe"
exports "$prefix/bin/kindred.dll" | grep -v '^ZSTD' | diff tests/package/symbols.txt -
$MINGW-gcc -I"$prefix/include" tests/portable/script.c "$prefix/lib/libkindred.a" "$deps"/*.o \
    -o "$work/static.exe"
writes_the_same_saves wine "$work/static.exe"
[ -z "$(exports "$work/static.exe")" ] || fail "the static library exports names"

# The tool takes any name as an argument, and prints the bytes that other systems would.
tool() {
    wine "$prefix/bin/kindred.exe" "$@"
}
cd "$work/found"
mv packs 'Zoë 竜'
quietly tool new 'Zoë 竜\starter' -o 🐉.json
[ "$(tool spawn 🐉.json goblin)" = @1 ] || fail "the tool ends its lines in another way"
quietly tool set 🐉.json @1 'Name.text=Гоблин "the 竜"'
grep -q -F 'Гоблин \"the 竜\"' 🐉.json || fail "the tool changed an argument"
tool show 🐉.json @1 | grep -q 'Гоблин' || fail "the tool does not print UTF-8"
quietly tool verify slot
