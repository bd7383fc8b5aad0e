#!/bin/sh
# kindred.c and kindred.h, with cJSON and xxHash beside them, build a game with no flag or warning.
# shellcheck disable=SC2086 # the library is a list of words
. tests/package/common.sh

plain_make -s amalgamation BUILD="$scratch"
copy_dependencies "$scratch/amalgamation"
cd "$scratch/amalgamation"
sed 's/<kindred.h>/"kindred.h"/' "$root/docs/examples/tutorial.c" >game.c
cp "$root/docs/examples/goblins.json" .

$CC game.c kindred.c $cjson_library 2>log || fail "$(cat log)"
[ ! -s log ] || fail "$(cat log)"
./a.out >output
contains output goblin

$CC -std=c11 -Wall -Wextra -Wpedantic -Werror -DKIN_NO_SHORT_NAME -fsyntax-only kindred.c
rm cJSON.c
$CC -DKIN_EXTERNAL_CJSON -E kindred.c >/dev/null
