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

echo "x looks about, and takes no turn"
keys x
await shows "You, a lamplighter, with 30 of 30 health"
keys Tab
await shows "A potion of healing"
keys h
await shows "Floor[.]"
keys Escape
await matches "$work/screen"

echo "a reload shows errors and play goes on"
write_mod '"goblin": { "patch": true, "Health": { "mxa": 3 } },'
keys R
await shows "The data has errors"
await shows '"mxa"'
keys Space
await matches "$work/screen"
act .

echo "the panel keeps the end of a long name, and I shows all of it"
write_mod '"dagger": { "patch": true, "Name": { "text": "ancient and rusty elven dagger",
                                                "description": "It has seen better days." } },'
keys R
await shows "Data reloaded"
keys Space
await shows "[)] [.][.]elven dagger"
keys I a
await shows " An ancient and rusty elven dagger "
await shows "[+]3 power  It has seen better days"
keys Space
await hides "better days"

echo "a good reload shows at once, and its control characters stay text"
write_mod '"dagger": { "patch": true, "Name": { "text": "dirk\u001b[2J\u009b" },
                       "Glyph": { "symbol": "\u001b]2;owned\u0007" } },'
keys R
await shows "Data reloaded"
keys Space
await shows '\? dirk\?\[2J\?'
act d a
await shows 'You drop a dirk\?\[2J\?'

echo "every turn is saved, so a killed game loses nothing"
act l
act '>'
act .
send_signal KILL
await shows "it has ended"
resume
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

echo "the first game needs no menu, a second takes a free slot, and the menu then offers both"
write_mod ""
in_slots() { launch_sized 80 24 "$delve" --saves "$work/slots" "$@"; }
in_slots "$mod"
act .
quit
[ -f "$work/slots/delve-1/save.json" ] || fail "no save folder"
in_slots --new --explore "$mod"
turn=0
act .
act .
quit
cp tests/game/old/delve.json "$work/slots"
in_slots "$mod"
await shows "a delve-1 +floor 1, level 1, turn 1 "
await shows "b delve-2 +floor 1, level 1, turn 2, exploring"
await shows "c delve-3 +empty"
await shows "f delve.json +a game from an earlier delve"
keys b
at_turn

echo "U undoes a move in explore mode"
act l
await shows "You pick up"
keys U
turn=2
at_turn
await hides "You pick up"
quit

echo "the menu opens a save of 0.1.0"
in_slots data/mod
await shows "earlier delve"
keys f
await shows "While loading"
keys Space
await shows "Power 21 Armor 3"
quit

echo "a death can be undone in explore mode, and otherwise leaves a ghost"
write_mod '"dart": { "patch": true, "Magic": { "aim": "self", "effects": [{ "does": "harm", "amount": 99 }] } },'
in_slots --new --explore "$mod"
turn=0
at_turn
keys i c
await shows "Undo the last move"
keys a
await shows "Health 30/30"
quit
in_slots --new "$mod"
at_turn
keys i c
await shows "The dark closes in"
keys Space
ends_with 0
in_slots --new "$mod"
await shows "@ level 1 ghost"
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
