#!/bin/sh
# Whatever befalls the terminal or the disk, the game loses nothing and leaves the terminal usable.
set -eu
. tests/game/tmux.sh

echo "with no terminal, it says so"
status=0
"$delve" --save "$save" </dev/null >"$work/out" 2>&1 || status=$?
[ "$status" = 1 ] && grep -q "needs a terminal" "$work/out" && [ ! -e "$save" ] ||
    fail "$(cat "$work/out")"

echo "a wrong call gives status 2, and --help none"
for call in --sed --seed "--seed -1" "--seed 12x" "--seed 18446744073709551616"; do
    status=0
    # shellcheck disable=SC2086
    "$delve" $call 2>/dev/null || status=$?
    [ "$status" = 2 ] || fail "$call"
done
"$delve" --help | grep -q -- --seed

echo "a terminal that cannot draw is refused"
start 80 24 env TERM=dumb
ends_with 1
shows "check TERM" || fail "no reason given"

echo "errors in the data are printed as text, and no game begins"
write_mod '"goblin": { "patch": true, "\u001b[2J": 1 },'
start 200 24
ends_with 1
shows 'mod.json:1:.*error: .*\[2J' || fail "no error"
[ ! -e "$save" ]
write_mod ""

echo "a small terminal takes no moves, and a resize back restores the screen"
resume
remember_screen
resize 40 10
await shows "Terminal too small"
resize 80 24
await matches "$work/screen"
quit
start 30 8
await shows "Terminal too small"
keys . . .
quit
start 80 24
await matches "$work/screen"

echo "a menu outlasts a resize, and Ctrl-C in it saves the game"
act .
keys i
await shows 'Use what\?'
resize 2 2
await hides "Us"
resize 120 40
await shows 'Use what\?'
keys C-c
ends_with 0

echo "so do other signals"
for signal in TERM HUP; do
    resume
    act .
    send_signal "$signal"
    ends_with 0
done

echo "so does a terminal that goes away"
resume
act .
hang_up

echo "it plays with no colours and no UTF-8"
resume env NO_COLOR=1 LC_ALL=C
act .
! screen -e | grep -q '\[3[0-8][;m]' || fail "there is colour"
quit

echo "a disk that fills up halfway through a save leaves the last one whole"
cp "$save" "$work/last"
start 80 24 sh -c 'ulimit -f 20; exec "$@"' sh
await shows "could not be saved"
keys Space .
await shows "not being saved"
keys Q
await shows "Not saved"
keys Space Q
ends_with 1
cmp "$save" "$work/last"
[ -z "$(find "$work/saves" "$work/tmp" -mindepth 1 ! -name game.json ! -name '*.bak')" ] || fail "litter"

echo "a save that fails goes elsewhere"
resume
act .
mv "$work/saves" "$work/moved"
keys Q
ends_with 1
save=$(echo "$work"/tmp/delve-*/delve.json)
screen -J | grep -qF "Resume with: --save $save" || fail "no rescue"

echo "with nowhere to save, the game goes on until there is"
resume env TMPDIR="$work/missing"
mv "$work/tmp" "$work/away"
keys Q
await shows "Not saved"
keys Space
act .
mv "$work/away" "$work/tmp"
quit
resume
quit

echo "a damaged save is refused, left alone, and its backup named"
head -c 2000 "$save.bak" >"$save"
cp "$save" "$work/damaged"
start 80 24
ends_with 1
shows "delve.json.bak" || fail "the backup is not mentioned"
cmp "$save" "$work/damaged"
cp "$save.bak" "$save"
resume
quit

echo "a new game finds out at once that it cannot be saved"
save=$work/missing/game.json
start 80 24
await shows "could not be saved"
