#!/bin/sh
# Any build system can compile src/kindred.c, with no flags but the include path, and gets the same
# library as the Makefile makes.
# shellcheck disable=SC2046,SC2086 # pkg-config prints a list of words
. tests/package/common.sh

export LC_ALL=C
paths="-Iinclude -Isrc $(pkg-config --cflags libcjson libxxhash)"

(cd src && find ./*/ -name '*.c') | sed 's|^\./||; s|//|/|' | grep -E -v '^(cli|game|web)/' |
    sort >"$scratch/sources"
sed -n 's/^#include "\(.*\.c\)"$/\1/p' src/kindred.c | sort | diff "$scratch/sources" - ||
    fail "src/kindred.c must include each of the library's sources once (<: it lacks; >: extra)"
grep '^#include' src/kindred.c | tail -n 1 | grep -q os_windows || fail "os_windows.c must come last"

$CC $paths -Werror=implicit-function-declaration tests/package/own_names.c src/kindred.c \
    $(pkg-config --libs libcjson) -lm -o "$scratch/game"
"$scratch/game"

$CC -std=c11 $paths -E -P src/kindred.c >"$scratch/plain"
$CC -std=c11 $paths -E -P -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
    -D_FILE_OFFSET_BITS=64 src/kindred.c | cmp - "$scratch/plain" ||
    fail "src/kindred.c reads a system header before base/requirements.h"

# Compiles a multiply and an add, after the library's first source, for a processor that can fuse them.
if [ "$(uname -m)" = x86_64 ]; then fusing=-mfma; else fusing=; fi
{
    sed '/^#include ".*\.c"$/q' src/kindred.c
    echo 'double scaled(double x, double by, double add) { return x * by + add; }'
} | $CC $paths -O2 $fusing -S -x c - -o "$scratch/scaled.s"
lacks "$scratch/scaled.s" fmadd

! $CC $paths -ffast-math -E src/kindred.c >/dev/null 2>"$scratch/log" || fail "-ffast-math passes"
contains "$scratch/log" 'cannot be compiled with -ffast-math'

mkdir "$scratch/cjson"
printf '#define CJSON_VERSION_%s\n' 'MAJOR 1' 'MINOR 7' 'PATCH 12' >"$scratch/cjson/cJSON.h"
! $CC -I"$scratch" $paths -E src/kindred.c >/dev/null 2>"$scratch/log" || fail "cJSON 1.7.12 passes"
contains "$scratch/log" 'needs cJSON 1.7.13'
