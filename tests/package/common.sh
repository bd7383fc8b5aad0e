# shellcheck shell=sh disable=SC2034 # the tests use these variables
# Shared by shell tests, which start in the project's root.
set -eu

root=$PWD
build=$(cd "${BUILD:-build}" && pwd)
: "${CC:=cc}" "${CXX:=c++}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 0
}

# contains FILE TEXT
contains() {
    grep -F -q -e "$2" "$1" || fail "no \"$2\" in: $(cat "$1")"
}

lacks() {
    ! grep -F -e "$2" "$1" || fail "\"$2\" should not be in $1"
}

# Runs make as a user would, without this run's settings. Not optimising makes it quick.
plain_make() {
    env -i PATH="$PATH" HOME="${HOME-}" PKG_CONFIG_PATH="${PKG_CONFIG_PATH-}" \
        make CC="$CC" CFLAGS=-O0 "$@"
}

# Unpacks a new `make dist` archive as the folder $1.
unpack_dist() {
    plain_make -s -C "$root" dist BUILD="$scratch/dist"
    tar -xzf "$scratch"/dist/kindred-*.tar.gz -C "$scratch/dist"
    mv "$scratch"/dist/kindred-*/ "$1"
}

# mock NAME SCRIPT makes a command in $scratch/bin.
mock() {
    mkdir -p "$scratch/bin"
    rm -f "$scratch/bin/$1"
    printf '#!/bin/sh\n%s\n' "$2" >"$scratch/bin/$1"
    chmod +x "$scratch/bin/$1"
}

# The KIN_ABI_ of the source tree $1.
abi_in() {
    sed -n 's/^#define KIN_ABI_ //p' "$1/include/kindred/inline.h"
}

# Fills the folder $1 with cJSON.h, cJSON.c and xxhash.h. A system has cJSON's library but not its
# source, so unless CJSON_SOURCE names a folder with that, cJSON.c is empty and $cjson_library links
# the system's.
copy_dependencies() {
    mkdir -p "$1"
    cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$1"
    cjson_library=
    if [ -n "${CJSON_SOURCE-}" ]; then
        cp "$CJSON_SOURCE/cJSON.h" "$CJSON_SOURCE/cJSON.c" "$1"
    else
        cp "$(pkg-config --variable=includedir libcjson)/cjson/cJSON.h" "$1"
        echo '#include "cJSON.h"' >"$1/cJSON.c"
        cjson_library=$(pkg-config --libs libcjson | sed 's/ *$//')
    fi
}
