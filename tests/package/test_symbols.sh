#!/bin/sh
# Both libraries export the functions in symbols.txt and nothing else. A program may rely on any of
# them: add a line for a new function, and remove one only together with a new soname.
. tests/package/common.sh

export LC_ALL=C
wanted=tests/package/symbols.txt
sort -c -u $wanted
! grep -v '^kin_' $wanted || fail "public names begin with kin_"

if [ "$(uname -s)" = Darwin ]; then
    dynamic=-g prefix=_
else
    dynamic=-D prefix=
fi

# The linker defines _init and _fini on some systems.
exports() {
    nm -P -g "$@" | awk 'NF > 1 && $2 !~ /^[Uvw]$/ && $1 !~ /^_(init|fini)$/ { print $1 }' |
        sed "s/^$prefix//" | sort >"$scratch/found"
    gone=$(comm -23 $wanted "$scratch/found")
    extra=$(comm -13 $wanted "$scratch/found")
    [ -z "$gone" ] || fail "$1 no longer exports: $gone"
    [ -z "$extra" ] || fail "$1 exports what $wanted does not list: $extra"
}

exports "$build/libkindred.a"
exports $dynamic "$(shared_library)"

declared() {
    cat include/kindred.h include/kindred/*.h | sed -n 's/^KIN_API [^(]*[ *]\([a-z0-9_]*\)(.*/\1/p'
}
declared | sort -u | diff $wanted - || fail "the headers and $wanted differ"

! nm -P "$build/libkindred.a" | grep -E '^_?(initscr|setlocale|exit|abort|printf|puts) U' ||
    fail "the library must not draw, print, exit or set the locale"
