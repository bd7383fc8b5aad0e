#!/bin/sh
# The programs of each release build against today's headers with no warning, and do what they did.
# Each folder of released/VERSION has one, its data, and a session. Never edit them.
. tests/package/common.sh

cp -R tests/package/released "$scratch"
for folder in "$scratch"/released/*/*; do
    cd "$folder"
    echo "${folder#"$scratch"/}:"
    set -- ./*.c*
    case $1 in *.c) compiler="$CC -std=c11" ;; *) compiler="$CXX -std=c++17" ;; esac
    # shellcheck disable=SC2046 # pkg-config prints a list of words
    $compiler -O1 -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$root/include" "$1" \
        "$build/libkindred.a" $(pkg-config --libs libcjson libzstd) -lm -o program
    sed -n 's/^\$ //p' session.txt | while read -r command; do
        printf '$ %s\n' "$command"
        sh -c "$command" 2>&1 </dev/null || true
    done | diff session.txt -
done
