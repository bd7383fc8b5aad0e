# shellcheck shell=sh disable=SC2154 # common.sh sets `scratch`
# Compares what the libraries export with symbols.txt. It follows common.sh.
export LC_ALL=C
wanted=tests/package/symbols.txt

if [ "$(uname -s)" = Darwin ]; then
    shared=libkindred.dylib dynamic=-g prefix=_
else
    shared=libkindred.so dynamic=-D prefix=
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

# Checks both libraries in the build folder $1.
exports_are_public() {
    exports "$1/libkindred.a"
    exports "$1/$shared" $dynamic
}
