#!/bin/sh
# A game's own dice, level, map, set, table, optional and variant win over the built-in types.
. tests/package/common.sh

cat >"$scratch/expected" <<'JSON'
{"a":"low","b":"on","c":"maybe","d":{"pips":0},"e":{"scale":0},"f":{"number":0},"g":[{"pips":0}],"h":[{"legs":0}],"i":["high"]}
{"own":{"pips":0},"built_in":"0","lair":null,"rolls":{"low":"1d6"}}
JSON
for compiler in "$CC -std=c11" "$CXX -std=c++17 -x c++"; do
    # shellcheck disable=SC2046 # pkg-config prints a list of words
    $compiler -Wall -Wextra -Wpedantic -Werror -Iinclude tests/package/own_types.c -x none \
        "$build/libkindred.a" $(pkg-config --libs libcjson libzstd) -o "$scratch/game"
    "$scratch/game" | diff "$scratch/expected" -
done
