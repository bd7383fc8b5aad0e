# shellcheck shell=sh
# Sourced by the tests that use a program in tmux. They get a scratch folder, $work, and a tmux
# server of their own. A test waits for what it expects to see, never for a length of time.

work=$(mktemp -d)
runs=0
run=
LC_ALL=$(locale -a | grep -iE '^(c|en_us)\.utf-?8$' | head -n 1)
export LC_ALL
unset NO_COLOR LINES COLUMNS

term() { tmux -u -f /dev/null -S "$work/socket" "$@"; }

# A program that is still running may save as its window closes.
clean_up() {
    term kill-server 2>/dev/null || :
    rm -rf "$work" 2>/dev/null || { sleep 1 && rm -rf "$work"; }
}
trap clean_up EXIT
trap 'exit 130' INT TERM

screen() { term capture-pane -p -t "$run" "$@"; }
keys() { term send-keys -t "$run" "$@"; }
resize() { term resize-window -t "$run" -x "$1" -y "$2"; }

# These take an extended regular expression.
shows() { screen -J | grep -qE -- "$1"; }
hides() { ! shows "$1"; }

fail() {
    echo "failed: $*"
    screen || :
    exit 1
}

# Repeats a command until it succeeds, for a minute at least.
await() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ "$tries" -lt 1200 ] || fail "$*"
        sleep 0.05
    done
}

cat >"$work/launch" <<'END'
out=$1
shift
trap : HUP
stty -g >"$out.before"
sh -c 'echo $$ >"$0.pid"; exec "$@"' "$out" "$@"
status=$?
stty -g >"$out.after"
echo "$status" >"$out.status"
echo "it has ended"
read -r _
END

# Runs a command in a new window of 80 by 24, which the other functions then address.
launch() {
    runs=$((runs + 1))
    run=run$runs
    term new-session -d -s "$run" -x 80 -y 24 -c "$PWD" sh "$work/launch" "$work/$run" "$@"
}

send_signal() { kill -s "$1" "$(cat "$work/$run.pid")"; }

# Closes the window under the command, as a dropped connection does, and waits for it to end.
hang_up() {
    term kill-session -t "$run"
    await test -s "$work/$run.status"
}

# The command ends with status $1, and leaves the terminal as it found it.
ends_with() {
    await shows 'it has ended'
    [ "$(cat "$work/$run.status")" = "$1" ] || fail "status $(cat "$work/$run.status"), not $1"
    cmp -s "$work/$run.before" "$work/$run.after" || fail "the terminal's modes have changed"
    [ "$(term display -p -t "$run" '#{alternate_on}#{cursor_flag}')" = 01 ] ||
        fail "the screen or the cursor is not put back"
}
