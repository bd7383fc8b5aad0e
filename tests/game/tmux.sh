# shellcheck shell=sh
# Sourced by the tests that play the real game.
. tests/support/terminal.sh

delve=${BUILD:-build}/delve
save=$work/saves/game.json
mod=$work/mod.json
turn=0
mkdir "$work/saves" "$work/tmp"

matches() { screen -e | cmp -s - "$1"; }

# launch_sized WIDTH HEIGHT COMMAND... is launch() for a window of any size, in which Ctrl-C reaches
# only a program that asks for it.
launch_sized() {
    runs=$((runs + 1))
    run=run$runs
    width=$1 height=$2
    shift 2
    term new-session -d -s "$run" -x "$width" -y "$height" -c "$PWD" \
        env TERM=screen TMPDIR="$work/tmp" sh -c 'trap "" INT; exec sh "$@"' sh \
        "$work/launch" "$work/$run" "$@"
}

# start WIDTH HEIGHT [WRAPPER...] plays $save with $mod.
start() { launch_sized "$@" "$delve" --seed 7 --save "$save" "$mod"; }

quit() {
    keys Q
    ends_with 0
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
