#!/bin/sh
# Usage: run.sh TEST...
# Runs Check programs and shell tests from the project's root, JOBS at a time. It reports them in
# the order given, shows the output of those that fail, and ends with the totals. A Check program
# counts as its tests, a script as one. A test that cannot run here prints "skipped: WHY" and passes.
# EMULATOR, such as wine, runs the programs.
set -u

: "${BUILD:=build}"
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
case $JOBS in 0* | *[!0-9]*)
    echo "JOBS must be a number from 1 up, not \"$JOBS\"" >&2
    exit 2
    ;;
esac
PYTHON=$(sh src/build/python.sh) || PYTHON=python3
export BUILD PYTHON
export CK_VERBOSITY=normal
# A test that runs make must not inherit the options of the make that runs the tests.
unset MAKEFLAGS MFLAGS MAKELEVEL

results=$(mktemp -d) || exit 1
trap 'rm -rf "$results"' EXIT
trap 'exit 130' INT TERM

# Leaves the Nth test's output in N.log and its status in N.status, and prints a line as each ends.
run_all() {
    number=0
    # shellcheck disable=SC2016 # the inner shell expands these
    for test in "$@"; do
        number=$((number + 1))
        printf '%s\0' "$results/$number" "$test"
    done | xargs -0 -n 2 -P "$JOBS" sh -c '
        case $2 in *.sh) sh "$2" ;; *) ${EMULATOR-} "$2" ;; esac >"$1.log" 2>&1 </dev/null
        echo $? >"$1.status"
        echo' sh
}

# report TEST LOG STATUS
report() {
    read -r good bad skips <<EOF
$(LC_ALL=C awk -F '[:,]' '
    /^[0-9]+%: Checks: / { ran = $3; bad = $5 + $7 }
    /^skipped: / { skips++ }
    END { print ran - bad, bad + 0, skips + 0 }' "$2")
EOF
    if [ "$3" -ne 0 ]; then
        [ "$bad" -gt 0 ] || bad=1
    elif [ "${1%.sh}" != "$1" ]; then
        good=1 bad=0
    elif [ "$good" -eq 0 ]; then
        echo "no test ran" >>"$2"
        bad=1
    fi
    [ "$skips" -le "$good" ] || skips=$good
    good=$((good - skips))

    name=${1#"$BUILD"/}
    if [ "$bad" -gt 0 ]; then
        echo "FAIL  $name"
        sed 's/^/      /' "$2"
    else
        if [ "$good" -gt 0 ]; then echo "ok    $name ($good)"; else echo "skip  $name"; fi
        sed -n 's/^skipped: /      &/p' "$2"
    fi
    passed=$((passed + good)) failed=$((failed + bad)) skipped=$((skipped + skips))
}

report_all() {
    number=0 passed=0 failed=0 skipped=0
    for test in "$@"; do
        number=$((number + 1))
        result=$results/$number
        until [ -s "$result.status" ]; do
            read -r _ && continue
            echo "it did not run to its end" >>"$result.log"
            echo 1 >"$result.status"
        done
        report "$test" "$result.log" "$(cat "$result.status")"
    done
    cat >/dev/null

    totals="$passed passed, $failed failed"
    [ "$skipped" -eq 0 ] || totals="$totals, $skipped skipped"
    echo "$totals"
    [ "$failed" -eq 0 ] && [ $((passed + skipped)) -gt 0 ]
}

{ [ $# -eq 0 ] || run_all "$@"; } | report_all "$@"
