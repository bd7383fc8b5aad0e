# shellcheck shell=sh disable=SC2034 # the scripts that read this one use these variables
# Shared by the scripts of `make portable`, which start in the project's root. Each has a folder of
# its own, $work, which lasts so that the next build is quick.
set -eu

root=$PWD
build=$(cd "${BUILD:-build}" && pwd)
work=$build/portable/$(basename "$0" .sh)
fetched=$build/fetched
mkdir -p "$work"
: "${JOBS:=$(getconf _NPROCESSORS_ONLN)}"
# The flags and the jobs of the make that runs this are for another compiler.
unset MAKEFLAGS MFLAGS MAKELEVEL CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS

STRICT='-std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror'
MINGW=x86_64-w64-mingw32

fail() {
    echo "$0: $*" >&2
    exit 1
}

# quietly COMMAND... shows the output only if the command fails.
quietly() {
    output=$("$@" 2>&1) || fail "$*: $output"
}

# cmake_script FOLDER SYSTEM COMPILER OPTION... makes FOLDER/script from the CMakeLists.txt here.
# It searches only the folder $work/root, and so takes the fetched cJSON and xxHash.
cmake_script() {
    folder=$1 system=$2 compiler=$3
    shift 3
    quietly cmake -S tests/portable -B "$folder" -DCMAKE_SYSTEM_NAME="$system" \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_FIND_ROOT_PATH="$work/root" \
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
        -DFETCHCONTENT_SOURCE_DIR_KINDRED_CJSON="$fetched/cjson" \
        -DFETCHCONTENT_SOURCE_DIR_KINDRED_XXHASH="$build/cross-include" "$@"
    quietly cmake --build "$folder"
}

# play FOLDER COMMAND... runs a build of script.c in a new folder.
play() (
    rm -rf "$1" && mkdir -p "$1/packs"
    cp -R data/starter data/mod tests/portable/alchemy.json "$1/packs"
    cd "$1" && shift
    quietly "$@"
)

# writes_the_same_saves COMMAND... compares a build of script.c with this machine's own. That has
# zstd, and so compresses a folder's parts; a build that does too sets $has_zstd.
writes_the_same_saves() {
    play "$work/wanted" "$build/portable/script"
    for part in "$work"/wanted/slot/*.kin; do
        [ -n "${has_zstd-}" ] || { zstd -d -c "$part" >"$work/part" && mv "$work/part" "$part"; }
    done
    play "$work/found" "$@"
    [ -s "$work/wanted/last.json" ] || fail "the script saved nothing"
    diff -r -q "$work/wanted" "$work/found" || fail "$*: the saves differ"
}

# Gives Wine a disk of its own, and stops it when the script ends.
start_wine() {
    export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    # Wine reads file names in this encoding. The programs' code page is still 1252.
    export LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k || true' EXIT
    trap 'exit 130' INT TERM
    wineserver -p
    # Its services outlive this call, and must not hold open a pipe that is being read.
    wineboot >"$work/wine.log" 2>&1 || fail "$(cat "$work/wine.log")"
}
