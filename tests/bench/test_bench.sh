#!/bin/sh
# The benchmark runs every row at a tiny size, its sums agree, and its options work.
# It asserts nothing about time.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
bench=$BUILD/tests/bench/without_peers

"$bench" --tiny --json "$scratch/all.json" >"$scratch/table"
grep -q 'without EnTT' "$scratch/table"
grep -q 'All sums agree' "$scratch/table"
"$bench" --tiny --rows get-owned,pack-parse --json "$scratch/some.json" >/dev/null

"${PYTHON:-python3}" - "$scratch" <<'EOF'
import json, sys

rows = json.load(open(sys.argv[1] + "/all.json"))["rows"]
ids = {row["id"] for row in rows}
assert {"spawn", "get-deep", "load-text", "play-view", "grow-cell", "grow-rare", "grow-few",
        "pack-tenfold", "tenfold-looks"} <= ids, ids
assert not any("met" in row for row in rows), "no target is judged at this size"
assert all(row["target"] > 0 for row in rows if row["id"].startswith(("play", "tenfold")))

owned, pack = json.load(open(sys.argv[1] + "/some.json"))["rows"]
assert (owned["id"], pack["id"]) == ("get-owned", "pack-parse")
assert set(owned["values"]) == {"kindred", "limit"}
EOF

for wrong in '--sizes 12x' '--runs 0' '--rows nothing' '--sizes' '--frobnicate 1'; do
    # shellcheck disable=SC2086 # an option and its value
    if "$bench" $wrong >/dev/null 2>"$scratch/error" || [ ! -s "$scratch/error" ]; then
        echo "no error for $wrong"
        exit 1
    fi
done
