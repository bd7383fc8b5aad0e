#!/bin/sh
# Usage: run.sh FOLDER SECONDS [NAME...]
# Runs FOLDER/fuzz_NAME from the project's root for that long; by default `pack`, then `save`.
# What a fuzzer learns stays in FOLDER/corpus for the next run, and an input that fails is kept in
# FOLDER/found. FUZZ_SEED, 1 by default, seeds the search.
set -u

folder=$1
seconds=$2
shift 2
[ $# -gt 0 ] || set -- pack save

for name; do
    corpus=$folder/corpus/$name
    log=$folder/$name.log
    mkdir -p "$corpus" "$folder/found"
    case $name in
    pack) samples=tests/save/sample ;;
    *) samples= ;;
    esac

    if ! "$folder/fuzz_$name" -seed="${FUZZ_SEED:-1}" -max_total_time="$seconds" -max_len=8192 \
        -entropic=0 -timeout=120 -dict=tests/fuzz/words.dict \
        -artifact_prefix="$folder/found/$name-" \
        "$corpus" "tests/fuzz/seeds/$name" ${samples:+"$samples"} >"$log" 2>&1; then
        grep -v '^#[0-9]' "$log" | cut -c 1-500 | tail -n 80
        echo "FAIL  fuzz_$name; to repeat it, run $folder/fuzz_$name on the input named above"
        exit 1
    fi
    echo "ok    fuzz_$name: $(sed -n 's/^Done //p' "$log")"
done
