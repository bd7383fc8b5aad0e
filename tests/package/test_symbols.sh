#!/bin/sh
# Both libraries export the functions in symbols.txt and nothing else. A program may rely on any of
# them: add a line for a new function, and remove one only together with a new soname.
. tests/package/common.sh
. tests/package/exports.sh

sort -c -u $wanted
! grep -v '^kin_' $wanted || fail "public names begin with kin_"

exports_are_public "$build"

declared() {
    cat include/kindred.h include/kindred/*.h | sed -n 's/^KIN_API [^(]*[ *]\([a-z0-9_]*\)(.*/\1/p'
}
declared | sort -u | diff $wanted - || fail "the headers and $wanted differ"

! nm -P "$build/libkindred.a" | grep -E '^_?(initscr|setlocale|exit|abort|printf|puts) U' ||
    fail "the library must not draw, print, exit or set the locale"
