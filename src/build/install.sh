#!/bin/sh
# Usage: install.sh install|uninstall
# Copies the built files into place, or removes them. release.mk passes the folders and the names
# of the shared library in the environment.
set -eu

absolute() {
    case $1 in
    /*) echo "$1" ;;
    \~/*) echo "$HOME/${1#??}" ;;
    *) echo "$PWD/$1" ;;
    esac
}

bin=$(absolute "$BINDIR")
lib=$(absolute "$LIBDIR")
include=$(absolute "$INCLUDEDIR")
share=$(absolute "$DATADIR")
man=$(absolute "$MANDIR")
# Windows looks for a DLL where it looks for programs.
if [ -n "$WINDOWS" ]; then shared_file=$bin/$SHARED_FILE; else shared_file=$lib/$SHARED_FILE; fi

# Each of these makes the path $1, under DESTDIR.
copy() {
    install -m "${3:-644}" "$2" "$1"
}

link() {
    ln -s "$2" "$1"
}

fill_in() {
    sed -e "s|@TO_INCLUDEDIR@|$(replacement "$(from_lib "$include")" "${3-}")|g" \
        -e "s|@TO_DATADIR@|$(replacement "$(from_lib "$share")" "${3-}")|g" \
        -e "s|@LIBRARIES@|cjson${ZSTD:+ zstd}|g" -e "s|@PACKAGES@|libcjson >= 1.7.13 ${ZSTD-}|g" \
        -e 's|@PRIVATE@|.private|g' -e 's|@STATIC_FILE@|libkindred.a|g' \
        -e "s|@VERSION@|$VERSION|g" -e "s|@IMPORT_FILE@|$SHARED_LINK|g" \
        -e "s|@SHARED_FILE@|$(replacement "$(from_lib "$shared_file")" '')|g" "$2" >"$1"
    chmod 644 "$1"
}

# The way from the libraries' folder to $1, which stays right if the prefix moves.
from_lib() {
    shared=$lib up=
    until case $1/ in "$shared"/*) true ;; *) false ;; esac do
        case ${shared##*/} in '' | .) ;; *) up=../$up ;; esac
        shared=${shared%/*}
    done
    down=${1#"$shared"}
    echo "$up${down#/}"
}

# $1 as sed's replacement text, with $2 before each space.
replacement() {
    printf '%s\n' "$1" | sed -e "s/ /$2 /g" -e 's/[\\&|]/\\&/g'
}

# Passes each installed path, and the way to make it, to the function $1.
each_file() {
    $1 "$bin/kindred$EXE" copy "$BUILD/kindred$EXE" 755
    $1 "$lib/libkindred.a" copy "$BUILD/libkindred.a"
    $1 "$shared_file" copy "$BUILD/$SHARED_FILE" 755
    if [ -n "$WINDOWS" ]; then
        $1 "$lib/$SHARED_LINK" copy "$BUILD/$SHARED_LINK"
    else
        $1 "$lib/$SONAME" link "$SHARED_FILE"
        $1 "$lib/$SHARED_LINK" link "$SONAME"
    fi
    $1 "$lib/pkgconfig/kindred.pc" fill_in src/build/kindred.pc.in "\\\\"
    for file in kindred-config.cmake kindred-config-version.cmake; do
        $1 "$lib/cmake/kindred/$file" fill_in "src/build/$file.in"
    done
    for file in include/kindred.h include/kindred/*.h; do
        $1 "$include/${file#include/}" copy "$file"
    done
    $1 "$man/man1/kindred.1" copy docs/kindred.1
    find data -type f ! -name '.*' | while IFS= read -r file; do
        $1 "$share/kindred/${file#data/}" copy "$file"
    done
}

add() {
    path=$DESTDIR$1 make=$2
    shift 2
    mkdir -p "${path%/*}"
    # Writing into the old file would corrupt a running program that has it mapped.
    rm -f "$path"
    $make "$path" "$@"
}

remove() {
    rm -f "$DESTDIR$1"
}

update_loader_cache() {
    [ -z "$DESTDIR" ] && [ "$(id -u)" = 0 ] && [ "$(uname -s)" = Linux ] || return 0
    case $lib in /usr/lib* | /usr/local/lib*) PATH=$PATH:/sbin ldconfig 2>/dev/null || true ;; esac
}

umask 022
case $1 in
install)
    each_file add
    if [ "$(uname -s)" = Darwin ]; then
        install_name_tool -id "$lib/$SONAME" "$DESTDIR$lib/$SHARED_FILE"
    fi
    ;;
uninstall)
    each_file remove
    for folder in "$include/kindred" "$lib/cmake/kindred" "$share/kindred"; do
        [ ! -d "$DESTDIR$folder" ] || find "$DESTDIR$folder" -type d -empty -delete
    done
    ;;
esac
update_loader_cache
