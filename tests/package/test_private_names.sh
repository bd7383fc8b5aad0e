#!/bin/sh
# No internal name reaches the linker, from gcc or clang, with or without link-time optimization.
# shellcheck disable=SC2046 # pkg-config prints a list of words
. tests/package/common.sh
. tests/package/exports.sh

for compiler in gcc clang; do
    command -v $compiler >/dev/null || skip "there is no $compiler"
    for flags in -O0 '-O0 -flto'; do
        echo "with $compiler $flags:"
        plain_make -s libraries BUILD="$scratch/build" CC=$compiler CFLAGS="$flags"
        exports_are_public "$scratch/build"
        # shellcheck disable=SC2086 # the flags are a list of words
        $compiler $flags -Iinclude tests/package/own_names.c "$scratch/build/libkindred.a" \
            $(pkg-config --libs libcjson libzstd) -lm -o "$scratch/game"
        "$scratch/game"
    done
done
