#!/bin/sh
# Uses the real inspector in tmux.
set -eu
. tests/support/terminal.sh

kindred=${BUILD:-build}/kindred
save=$work/save.json

has_color() { screen -e | grep -q '[[;]3[1-6]m'; }

# Its arguments go before the command.
inspect() {
    cp "$save" "$work/original"
    launch "$@" "$kindred" inspect "$save"
}

start() {
    inspect "$@"
    await shows '1 Entities \(4\)'
}

untouched() { cmp -s "$save" "$work/original" || fail "the save has changed"; }

# stored TARGET TEXT [SAVE]
stored() {
    "$kindred" show "${3:-$save}" "$1" --json | tr -d ' \n' | grep -qF -- "$2" || fail "$1 lacks $2"
}

# Sets the first entity's hp, which is its last field.
edit_hp() {
    keys Tab End Enter "$1" Enter
    await shows "● +hp +$1 +own"
}

cat >"$work/pack.json" <<'END'
{ "components": { "Health": { "fields": { "hp": { "type": "i32", "max": 99 } } }, "Flying": {} },
  "prototypes": {
    "bat":  { "Name": { "text": "bat" }, "Health": { "hp": 4 }, "Flying": {} },
    "orc":  { "Name": { "text": "orc" }, "Health": { "hp": 9 }, "contains": ["sign"] },
    "sign": { "Name": { "text": "看板\u001b[2J\u202e看板看板看板" } } } }
END
"$kindred" new "$work/pack.json" -o "$save" >/dev/null
for id in bat bat orc; do "$kindred" spawn "$save" "$id" >/dev/null; done

echo "one entity is edited, after a refusal"
start
await shows 'hp +4 +bat'
has_color || fail "no colour"
keys Tab End Enter 170 Enter
await shows 'error: .*at most 99'
keys BSpace Enter
await shows '● +hp +17 +own'
await shows 'unsaved'
keys C-s
await shows 'Saved'
keys q
ends_with 0
stored @1 '"hp":17'
stored @2 '"hp":4'

echo "a selection is edited, reverted and removed from"
start
keys Space j Space Space Tab
await shows 'Health +in 2 of 3'
await shows '◐ +hp +\(differs\) +own in 1'
keys End Enter 30 Enter
await shows 'Set Health.hp on 2 of 3 entities'
keys s
await shows 'Saved'
stored @1 '"hp":30'
stored @2 '"hp":4'
stored @3 '"hp":30'
keys r
await shows 'hp +\(differs\) +inherited'
keys k k x
await shows '× Flying +removed'
keys q s
ends_with 0
stored @3 '"hp":9'
"$kindred" show "$save" @1 --json | grep -q '"Flying": *{' && fail "@1 still flies"

echo "search, help, and wide and control characters"
start env NO_COLOR=1
await shows 'q quit'
has_color && fail "colour despite NO_COLOR"
keys / 板 Enter
await shows '1 found'
await shows '看板\\u001b\[2J\\u202e看板看板看板 @4'
await shows '^ +看板.*… +@4 │'
await hides 'bat'
keys Tab j v
await shows '^ "看板.*看板看板看板"'
keys x '?'
await shows 'Signs:'
keys x q
ends_with 0

echo "it asks before discarding"
start
edit_hp 1
keys q
await shows 'There are unsaved changes'
keys Escape
await hides 'There are unsaved changes'
keys C-c
await shows 'There are unsaved changes'
keys d
ends_with 0
untouched

echo "a tiny terminal changes nothing, and still asks"
start
edit_hp 2
resize 20 5
await shows 'Too small'
keys x s q
await shows '^d discard'
resize 100 30
await shows 'There are unsaved changes'
await shows '● +hp +2 +own'
resize 4 2
await shows '^Uns…'
resize 80 24
await shows 'There are unsaved changes'
keys d
ends_with 0
untouched

echo "a resize keeps the line that is being typed"
start
keys Tab j Enter 蝙蝠
await shows 'Value: 蝙蝠'
resize 30 8
await shows 'Too small'
resize 60 12
await shows 'Value: 蝙蝠'
keys Enter q s
ends_with 0
stored @1 '"text":"蝙蝠"'

echo "SIGTERM and a hang-up put the changes aside"
start
edit_hp 3
send_signal TERM
ends_with 1
shows 'changes are in .*save.json.unsaved' || fail "no word of the changes"
untouched
stored @1 '"hp":3' "$save.unsaved"
start
await shows 'cut off|off\.'
edit_hp 4
hang_up
untouched
stored @1 '"hp":4' "$save.unsaved.2"
rm "$save".unsaved*

echo "a failed write keeps the old save, and the inspector open"
start sh -c 'ulimit -f 0; exec "$@"' sh
edit_hp 5
keys q s
await shows 'Not saved'
await shows '● +hp +5 +own'
untouched
keys q d
ends_with 0

echo "a save that fails can be tried again"
start
edit_hp 5
mv "$save" "$work/aside" && mkdir -p "$save/other"
keys q s
await shows 'Not saved'
rmdir "$save/other" "$save" && mv "$work/aside" "$save"
keys q s
ends_with 0
stored @1 '"hp":5'

echo "with no terminal, or a useless one, it says so"
inspect env TERM=dumb
ends_with 1
shows 'check TERM' || fail "no word of TERM"
status=0
"$kindred" inspect "$save" </dev/null >/dev/null 2>"$work/errors" || status=$?
[ "$status" = 1 ] || fail "status $status with no terminal"
grep -q 'needs a terminal' "$work/errors" || fail "no word of the terminal"

echo "a damaged save is refused and left alone"
sed 's/"hp":5/"hp":6/' "$work/original" >"$save"
inspect
ends_with 1
shows 'checksum' || fail "no word of the cause"
shows 'save.json.bak' || fail "no word of the backup"
untouched
