#!/bin/sh
# Plays the real game, as its manual says.
set -eu
. tests/game/tmux.sh

echo "drinking a potion renames its twin"
resume
await shows "! [a-z]* potion"
hides "potion of healing" || fail "the potion is known too soon"
act l
await shows "You pick up"
keys c a
await shows "Enter accepts"
keys -l "süßx"
keys BSpace Enter i
await shows "potion called süß "
act d
await shows "! potion of healing"
keys D
await shows "Discoveries"
await shows "potion  *potion of healing"
keys Space
await hides "Discoveries"

echo "a resumed game shows the same screen"
remember_screen
quit
start 80 24
await matches "$work/screen"

echo "? lists the keys"
keys '?'
await shows "know all of its sort"
keys q
await matches "$work/screen"

echo "a reload shows errors and play goes on"
write_mod '"goblin": { "patch": true, "Health": { "mxa": 3 } },'
keys R
await shows "The data has errors"
await shows '"mxa"'
keys Space
await matches "$work/screen"
act .

echo "a good reload shows at once, and its control characters stay text"
write_mod '"dagger": { "patch": true, "Name": { "text": "dirk\u001b[2J\u009b" },
                       "Glyph": { "symbol": "\u001b]2;owned\u0007" } },'
keys R
await shows "Data reloaded"
keys Space
await shows '\? dirk\?\[2J\?'
act d a
await shows 'You drop a dirk\?\[2J\?'

echo "the stairs save the game"
act l
act '>'
await grep -q '"floor 2"' "$save"
quit

echo "a seed does not replace a saved game, but --new does"
launch_sized 80 24 "$delve" --seed 8 --save "$save" "$mod"
await shows "This is the saved game"
keys Space
at_turn
quit
launch_sized 80 24 "$delve" --new --seed 7 --save "$save" "$mod"
turn=0
at_turn
quit

echo "the prize wins the game, and the next one is new"
write_mod '"potion_healing": { "patch": true, "Prize": {} },'
resume
keys l
await shows "You win!"
keys Space
ends_with 0
resume
quit

echo "the seed and the keys in the manual give the screen in the manual"
sed -n '/^```text$/,/^```$/p' docs/game.md | sed '1d;/^```$/,$d' >"$work/manual"
as_in_manual() { screen | cmp -s - "$work/manual"; }
launch_sized 80 24 "$delve" --new --seed 139 --save "$save"
at_turn
keys -N 40 o Tab
keys '>'
keys -N 40 o Tab
keys i d
await as_in_manual
quit
