#!/bin/sh
# The runner runs tests side by side, reports them in order, and counts each outcome as what it is.
. tests/package/common.sh

# The first can end only once the second has begun.
mkfifo "$scratch/meeting"
mock first.sh "cat '$scratch/meeting'"
mock second.sh "echo hello >'$scratch/meeting'"
mock absent.sh 'echo "skipped: no such device"'
mock broken.sh 'echo "it broke"; exit 3'
mock mixed 'echo "skipped: needs root"; echo "100%: Checks: 3, Failures: 0, Errors: 0"'
mock failing 'echo "50%: Checks: 4, Failures: 1, Errors: 1"; exit 1'
mock empty true

run() {
    BUILD=$scratch/bin JOBS=2 sh tests/support/run.sh "$@" >"$scratch/found"
}

bin=$scratch/bin
! run "$bin/first.sh" "$bin/second.sh" "$bin/absent.sh" "$bin/broken.sh" "$bin/mixed" \
    "$bin/failing" "$bin/empty" || fail "failures gave a status of 0"
diff - "$scratch/found" <<'EOF'
ok    first.sh (1)
ok    second.sh (1)
skip  absent.sh
      skipped: no such device
FAIL  broken.sh
      it broke
ok    mixed (2)
      skipped: needs root
FAIL  failing
      50%: Checks: 4, Failures: 1, Errors: 1
FAIL  empty
      no test ran
6 passed, 4 failed, 2 skipped
EOF

run "$bin/mixed" || fail "a skipped test failed the run"
! run || fail "a run of no tests passed"
contains "$scratch/found" '0 passed, 0 failed'
