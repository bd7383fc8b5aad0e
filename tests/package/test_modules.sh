#!/bin/sh
# An engine and a game each declare components and share a world, compiled apart or together.
# shellcheck disable=SC2086 # the flags are lists of words
. tests/package/common.sh

cp tests/package/modules/* "$scratch"
cd "$scratch"
flags="-Wall -Wextra -Wpedantic -Wconversion -Werror -I$root/include"
libraries="$build/libkindred.a $(pkg-config --libs libcjson libzstd)"
cat >pack.json <<'JSON'
{"prototypes": {
  "hero": {"kind": "Actor", "Name": {"text": "hero"}, "Position": {}},
  "orc": {"kind": "Monster", "Name": {"text": "orc"}, "Position": {"step": 2},
          "Loot": {"grudges": {"ours": 7}}}}}
JSON
printf '1 1 orc at %s, grudge 7\n' 2 4 >expected

$CC -std=c11 $flags -c engine.c game.c
$CC engine.o game.o $libraries -o apart
./apart | diff expected -
$CXX -std=c++17 $flags -x c++ game.c -x none engine.o $libraries -o mixed
./mixed | diff expected -
cat game.c engine.c >together.c
$CC -std=c11 $flags together.c $libraries -o together
./together | diff expected -

# The engine gains a component, and the game is not compiled again.
sed 's/^#define ENGINE_COMPONENTS(C) .*/& C(Extra)/' engine.h >grown.h && mv grown.h engine.h
$CC -std=c11 $flags '-DExtra_FIELDS(F)=' engine.c game.o $libraries -o stale
./stale >log
contains log 'the module game was compiled for a base with other components or kinds'
