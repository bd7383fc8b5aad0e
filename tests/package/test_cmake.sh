#!/bin/sh
# A game's CMake project takes kindred as a subfolder, from a git URL, or installed and then moved.
# shellcheck disable=SC2046 # pkg-config prints a list of words
. tests/package/common.sh

unpack_dist "$scratch/kindred"
cd "$scratch"
unset CFLAGS LDFLAGS MAKEFLAGS

# builds NAME CMAKE-LINES OPTION...
builds() {
    name=$1
    mkdir "$name"
    cp "$root/docs/examples/tutorial.c" "$root/docs/examples/goblins.json" "$name"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(game C)' "$2" \
        'add_executable(game tutorial.c)' \
        'target_link_libraries(game PRIVATE kindred::kindred ${EXTRA})' >"$name/CMakeLists.txt"
    shift 2
    { cmake -S "$name" -B "$name/build" -DKINDRED_CJSON_GIT="file://$scratch/cjson" \
        -DKINDRED_XXHASH_GIT="file://$scratch/xxhash" "$@" && cmake --build "$name/build"; } >log 2>&1 ||
        fail "$name: $(cat log)"
    (cd "$name" && build/game) >output
    contains output goblin
}

# commit FOLDER TAG
commit() (
    cd "$1"
    git init -q . && git add .
    git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -q -m all
    git -c tag.gpgsign=false tag "$2"
)

builds subfolder "add_subdirectory(\"$scratch/kindred\" kindred)" -DKINDRED_INSTALL=ON \
    -DCMAKE_INSTALL_LIBDIR=lib
[ ! -e subfolder/build/_deps ] || fail "fetched what the system has"
cmake --install subfolder/build --prefix "$scratch/before" >log
mv before moved
builds installed 'find_package(kindred 0.1 REQUIRED)' -DCMAKE_PREFIX_PATH="$scratch/moved"
export PKG_CONFIG_PATH="$scratch/moved/lib/pkgconfig:${PKG_CONFIG_PATH-}"
$CC installed/tutorial.c $(pkg-config --cflags --libs kindred) -o by_pkg_config
[ -d "$(pkg-config --variable=pkgdatadir kindred)/starter" ] || fail "no starter pack"

# Searching an empty root hides the system's packages.
copy_dependencies cjson
mkdir xxhash empty && mv cjson/xxhash.h xxhash
commit cjson v1.7.18 && commit xxhash v0.8.2 && commit kindred latest
builds fetched "include(FetchContent)
FetchContent_Declare(kindred GIT_REPOSITORY \"file://$scratch/kindred\" GIT_TAG latest)
FetchContent_MakeAvailable(kindred)" -DEXTRA="$cjson_library" -DCMAKE_FIND_ROOT_PATH="$scratch/empty" \
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
contains log cJSON.c
[ -f fetched/build/_deps/kindred_xxhash-src/xxhash.h ] || fail "xxHash was not fetched"
