#!/bin/sh
# The compiler catches a prototype in place of an entity, a write to a shared value, a handle, key
# or value of the wrong type, and a switch that forgets a kind or a case, in C and in C++.
. tests/package/common.sh

log=$scratch/log
for compiler in "$CC -std=c11" "$CXX -std=c++17 -x c++"; do
    compile="$compiler -Iinclude -c -o $scratch/misuse.o tests/package/misuse.c"
    $compile -Wall -Wextra -Wpedantic -Werror

    # With warnings off, only a true error fails.
    for misuse in MUTATED=proto DESTROYED=proto MOVED=proto SPAWNED=entity; do
        ! $compile -w -D$misuse 2>"$log" || fail "$compiler accepts $misuse"
        contains "$log" kin_proto
    done
    ! $compile -w -DWRITABLE=kin_get 2>"$log" || fail "$compiler writes through kin_get()"

    for misuse in 'uses = flags' 'kin_lookup(world, flags, Uses, key)' \
        'kin_lookup(world, uses, Uses, 1)' 'kin_lookup(world, uses, Uses, key)->tag = Effect_heal' \
        'kin_with_key(world, uses, Uses, key)' 'kin_with_key(world, uses, Uses, key, key)' \
        'kin_with_key(world, flags, Flags, key, effect)' 'kin_optional_of(world, Worn, key)' \
        'kin_optional_get(world, uses, Worn)' 'kin_case(Effect, burn, {0})'; do
        ! $compile -w "-DON_VALUES=$misuse" 2>"$log" || fail "$compiler accepts $misuse"
    done
    $compile '-DON_VALUES=kin_without_key(world, uses, Uses, key)' -Werror=unused-result 2>"$log" &&
        fail "$compiler lets a new map be dropped"
    contains "$log" unused-result

    $compile -Wall -DFORGET_ITEMS 2>"$log"
    contains "$log" KIN_KIND_Item
    contains "$log" Effect_heal
    contains "$log" -Wswitch
done
