#!/bin/sh
# The compiler catches a prototype in place of an entity, a write to a shared value, and a switch
# that forgets a kind, in C and in C++.
. tests/package/common.sh

log=$scratch/log
for compiler in "$CC -std=c11" "$CXX -std=c++17 -x c++"; do
    compile="$compiler -Iinclude -fsyntax-only tests/package/misuse.c"
    $compile -Wall -Wextra -Wpedantic -Werror

    # With warnings off, only a true error fails.
    for misuse in MUTATED=proto DESTROYED=proto MOVED=proto SPAWNED=entity; do
        ! $compile -w -D$misuse 2>"$log" || fail "$compiler accepts $misuse"
        contains "$log" kin_proto
    done
    ! $compile -w -DWRITABLE=kin_get 2>"$log" || fail "$compiler writes through kin_get()"

    $compile -Wall -DFORGET_ITEMS 2>"$log"
    contains "$log" KIN_KIND_Item
    contains "$log" -Wswitch
done
