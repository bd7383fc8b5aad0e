#!/bin/sh
# Plays the real game in tmux, on a server of its own.
set -eu

work=$(mktemp -d)
delve=${BUILD:-build}/delve
save=$work/saves/game.json
mod=$work/mod.json
games=0
mkdir "$work/saves" "$work/tmp"

term() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
trap 'term kill-server 2>/dev/null || :; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

screen() { term capture-pane -p -t "$game" "$@"; }
keys() { term send-keys -t "$game" "$@"; }
shows() { screen -J | grep -qF -- "$1"; }
hides() { ! shows "$1"; }
matches() { screen -e | cmp -s - "$1"; }

fail() {
    echo "failed: $*"
    screen || :
    exit 1
}

await() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ "$tries" -lt 1200 ] || fail "$*"
        sleep 0.05
    done
}

# Runs the game in a new window of $1 by $2, noting its process id, its exit status and the
# terminal's modes before and after.
cat >"$work/launch" <<'END'
out=$1
shift
trap : INT HUP
stty -g >"$out.before"
sh -c 'echo $$ >"$0.pid"; exec "$@"' "$out" "$@"
status=$?
stty -g >"$out.after"
echo "$status" >"$out.status"
echo "the game has ended"
read -r _
END
start() {
    games=$((games + 1))
    game=game$games
    width=$1 height=$2
    shift 2
    term new-session -d -s "$game" -x "$width" -y "$height" -c "$PWD" \
        env TMPDIR="$work/tmp" "$@" sh "$work/launch" "$work/$game" \
        "$delve" --seed 7 --save "$save" "$mod"
}

# The game ends with status $1, and leaves the terminal as it found it.
ends() {
    await shows "the game has ended"
    [ "$(cat "$work/$game.status")" = "$1" ] || fail "status $(cat "$work/$game.status"), not $1"
    cmp -s "$work/$game.before" "$work/$game.after" || fail "the terminal's modes changed"
    [ "$(term display -p -t "$game" '#{alternate_on}#{cursor_flag}')" = 01 ] ||
        fail "the screen or the cursor was not put back"
}

turn=0
at_turn() { await shows " Turn $turn "; }
act() {
    keys "$@"
    turn=$((turn + 1))
    at_turn
}
resume() {
    start 80 24 "$@"
    at_turn
}

# Two quiet rooms; $1 is more prototypes.
write_mod() {
    cat >"$mod" <<END
{ "prototypes": { $1
    "campaign": { "patch": true, "Campaign": { "floors": ["pantry", "pantry"] } },
    "pantry": { "Name": { "text": "The Pantry" }, "Layout": { "map": "pantry" } } },
  "levels": { "pantry": { "map": ["#######", "#<!>.!#", "#######"],
    "legend": { "#": "wall", ".": "floor", "<": "stairs_up", ">": "stairs_down",
                "!": ["floor", "potion_healing"] } } } }
END
}
write_mod ""

echo "with no terminal, it says so"
status=0
"$delve" --save "$save" </dev/null >"$work/out" 2>&1 || status=$?
game=none
[ "$status" = 1 ] && grep -q "needs a terminal" "$work/out" && [ ! -e "$save" ] ||
    fail "$(cat "$work/out")"

echo "a wrong call gives status 2, and --help none"
for call in --sed --seed "--seed -1" "--seed 12x"; do
    status=0
    # shellcheck disable=SC2086
    "$delve" $call 2>/dev/null || status=$?
    [ "$status" = 2 ] || fail "$call"
done
"$delve" --help | grep -q -- --seed

echo "drinking a potion renames its twin"
resume
await shows " potion"
hides "potion of healing" || fail "the potion is known too soon"
act l
await shows "You pick up"
keys c a
await shows "Enter accepts"
keys -l "odd"
keys Enter i
await shows "potion called odd"
act d
await shows "! potion of healing"
keys D
await shows "Discoveries"
shows "potion of healing" || fail "the discovery is not listed"
keys Space
await hides "Discoveries"

echo "a resumed game shows the same screen"
act .
screen -e >"$work/screen"
keys Q
ends 0
start 80 24
await matches "$work/screen"

echo "a small terminal takes no moves, and a resize back restores the screen"
term resize-window -t "$game" -x 40 -y 10
await shows "Terminal too small"
term resize-window -t "$game" -x 80 -y 24
await matches "$work/screen"
keys Q
ends 0
start 30 8
await shows "Terminal too small"
keys . . . Q
ends 0
start 80 24
await matches "$work/screen"

echo "a reload shows errors and play goes on; a good one shows at once"
write_mod '"goblin": { "patch": true, "Health": { "mxa": 3 } },'
keys R
await shows "The data has errors"
await shows "mod.json:1:"
keys Space
await matches "$work/screen"
act .
write_mod '"dagger": { "patch": true, "Name": { "text": "dirk\u001b[2J\u009b" } },'
keys R
await shows "Data reloaded"
keys Space
await shows "dirk?[2J?"

echo "the stairs save the game"
act l
act '>'
await grep -q '"floor 2"' "$save"

echo "Ctrl-C, even in a menu, and other signals save the game"
act .
keys i
await shows "Use what?"
keys C-c
ends 0
for signal in TERM HUP; do
    resume
    act .
    kill -s "$signal" "$(cat "$work/$game.pid")"
    ends 0
done

echo "so does a terminal that goes away"
resume
act .
term kill-session -t "$game"
await test -s "$work/$game.status"

echo "a save that fails goes elsewhere"
resume
act .
mv "$work/saves" "$work/moved"
keys Q
ends 1
shows "Resume with: --save $work/tmp/delve-" || fail "no rescue"
save=$(echo "$work"/tmp/delve-*/delve.json)

echo "with nowhere to save, the game goes on"
resume TMPDIR="$work/missing"
mv "$work/tmp" "$work/away"
keys Q
await shows "Not saved"
keys Space
act .
mv "$work/away" "$work/tmp"
keys Q
ends 0
resume
keys Q
ends 0

echo "a damaged save is refused, left alone, and its backup named"
head -c 2000 "$save.bak" >"$save"
cp "$save" "$work/damaged"
start 80 24
ends 1
shows "delve.json.bak" || fail "the backup is not mentioned"
cmp "$save" "$work/damaged"
cp "$save.bak" "$save"
resume
keys Q
ends 0

echo "a terminal that cannot draw is refused"
start 80 24 TERM=dumb
ends 1
shows "check TERM" || fail "no reason given"
