#!/bin/sh
# Usage: run.sh TEST...
# Runs Check programs and shell tests from the project's root, shows the output of those that
# fail, and ends with the totals. A Check program counts as its tests, a script as one.
set -u

: "${BUILD:=build}"
PYTHON=$(sh src/build/python.sh) || PYTHON=python3
export BUILD PYTHON
export CK_VERBOSITY=normal
# A test that runs make must not inherit the options of the make that runs the tests.
unset MAKEFLAGS MFLAGS MAKELEVEL

log=$(mktemp) || exit 1
trap 'rm -f "$log"' EXIT
trap 'exit 130' INT TERM

passed=0
failed=0
for test in "$@"; do
    case $test in
    *.sh) sh "$test" ;;
    *) "$test" ;;
    esac >"$log" 2>&1 </dev/null
    status=$?

    counts=$(LC_ALL=C awk -F '[:,]' '
        /^[0-9]+%: Checks: / { ran = $3; bad = $5 + $7 }
        END { print ran - bad, bad + 0 }' "$log")
    good=${counts% *}
    bad=${counts#* }
    if [ "$status" -ne 0 ]; then
        [ "$bad" -gt 0 ] || bad=1
    elif [ "${test%.sh}" != "$test" ]; then
        good=1 bad=0
    elif [ "$good" -eq 0 ]; then
        echo "no test ran" >>"$log"
        bad=1
    fi

    name=${test#"$BUILD"/}
    if [ "$bad" -eq 0 ]; then
        echo "ok    $name ($good)"
    else
        echo "FAIL  $name"
        sed 's/^/      /' "$log"
    fi
    passed=$((passed + good))
    failed=$((failed + bad))
done

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
