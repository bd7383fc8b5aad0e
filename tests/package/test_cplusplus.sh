#!/bin/sh
# Every macro of the header compiles cleanly as C++17, and works.
. tests/package/common.sh

source=tests/package/every_macro.cpp
macros=$(cat include/kindred.h include/kindred/declare.h include/kindred/values.h |
    sed -n 's/^#define \([Kk][Ii][Nn]_[A-Za-z_]*[A-Za-z]\)[( ].*/\1/p')
[ -n "$macros" ] || fail "found no macros in the headers"
for macro in $macros; do
    grep -q -w "$macro" $source || fail "$source does not use $macro"
done

# shellcheck disable=SC2046 # pkg-config prints a list of words
$CXX -std=c++17 -O1 -Wall -Wextra -Wpedantic -Wconversion -Werror -Iinclude $source \
    "$build/libkindred.a" $(pkg-config --libs libcjson libzstd) -o "$scratch/program"
"$scratch/program"
