# shellcheck shell=sh
# Sourced by the tests that play the real game, in a tmux server of their own.
# Nothing here waits for a time to pass: it waits for the screen.

work=$(mktemp -d)
delve=${BUILD:-build}/delve
save=$work/saves/game.json
mod=$work/mod.json
games=0 game=none turn=0
mkdir "$work/saves" "$work/tmp"
utf8=$(locale -a | grep -i -m 1 '^C\.utf-*8$' || echo en_US.UTF-8)

term() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
# A game that loses its terminal saves, so the folder goes only once all have ended.
all_ended() { for pid in "$work"/*.pid; do [ ! -e "$pid" ] || [ -s "${pid%.pid}.status" ] || return; done; }
trap 'term kill-server 2>/dev/null || :; poll all_ended || :; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

screen() { term capture-pane -p -t "$game" "$@"; }
keys() { term send-keys -t "$game" "$@"; }
shows() { screen -J | grep -q -- "$1"; }
hides() { ! shows "$1"; }
matches() { screen -e | cmp -s - "$1"; }

fail() {
    echo "failed: $*"
    screen || :
    exit 1
}

poll() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ "$tries" -lt 2400 ] || return 1
        sleep 0.05
    done
}
await() { poll "$@" || fail "$*"; }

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

# launch WIDTH HEIGHT COMMAND... runs it in a new window, and notes its process id, its exit status
# and the terminal's modes before and after.
launch() {
    games=$((games + 1))
    game=game$games
    width=$1 height=$2
    shift 2
    term new-session -d -s "$game" -x "$width" -y "$height" -c "$PWD" \
        env TERM=screen NO_COLOR= LC_ALL="$utf8" TMPDIR="$work/tmp" \
        sh "$work/launch" "$work/$game" "$@"
}

# start WIDTH HEIGHT [WRAPPER...] plays $save with $mod.
start() { launch "$@" "$delve" --seed 7 --save "$save" "$mod"; }

# The game ends with status $1, and leaves the terminal as it found it.
ends() {
    await shows "the game has ended"
    [ "$(cat "$work/$game.status")" = "$1" ] || fail "status $(cat "$work/$game.status"), not $1"
    cmp -s "$work/$game.before" "$work/$game.after" || fail "the terminal's modes changed"
    [ "$(term display -p -t "$game" '#{alternate_on}#{cursor_flag}')" = 01 ] ||
        fail "the screen or the cursor was not put back"
}

quit() {
    keys Q
    ends 0
}

at_turn() { await shows " Turn $turn "; }

# Sends keys that take one turn.
act() {
    keys "$@"
    turn=$((turn + 1))
    at_turn
}

resume() {
    start 80 24 "$@"
    at_turn
}

# Two quiet floors, each a row of stairs and twin potions; $1 is more prototypes.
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

# Keeps the screen, colours and all, in $work/screen. Once the messages have dimmed, a turn changes
# only its own number, so a screen that shows that number is not half drawn.
remember_screen() {
    act .
    act .
    act .
    screen -e >"$work/screen"
}
