#!/bin/sh
# Usage: coverage.sh MINIMUM OBJECT...
# Prints the share of lines that ran, for each source of these objects and in all, and fails if
# the total is under MINIMUM percent.
set -eu

minimum=$1
shift
# shellcheck disable=SC2086 # GCOV may be two words, as in "llvm-cov gcov"
LC_ALL=C ${GCOV:-gcov} -n "$@" 2>/dev/null | LC_ALL=C awk -v minimum="$minimum" '
    /^File / { file = substr($2, 2, length($2) - 2) }
    /^Lines executed:/ && file ~ /^src\// {
        ran = int(substr($2, length("executed:") + 1) * $4 / 100 + 0.5)
        printf "%6.1f%%  %5d of %5d  %s\n", 100 * ran / $4, ran, $4, file
        all_ran += ran
        all += $4
        file = ""
    }
    END {
        share = all ? 100 * all_ran / all : 0
        printf "%6.1f%%  %5d of %5d  lines of the library; at least %d%% must run\n",
            share, all_ran, all, minimum
        exit share < minimum
    }'
