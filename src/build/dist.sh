#!/bin/sh
# Usage: dist.sh NAME ARCHIVE
# Packs the sources, as they are now, into a folder NAME inside a gzipped tar file.
set -eu

sources() {
    if [ -e .git ]; then
        git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "$@"
    else
        find "$@" -type f ! -path 'saves/demo.json*' ! -path 'saves/delve*'
    fi
}

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

name=$1 archive=$2
sources Makefile CMakeLists.txt README.md .ci .clang-format .clang-tidy .gitattributes .gitignore \
    data docs include saves src tests >"$stage/list"
while IFS= read -r file; do
    [ -f "$file" ] || continue # deleted, and not yet committed
    mkdir -p "$(dirname "$stage/$name/$file")"
    cp -p "$file" "$stage/$name/$file"
done <"$stage/list"

# COPYFILE_DISABLE keeps macOS from adding its metadata files.
COPYFILE_DISABLE=1 tar -czf "$archive" -C "$stage" "$name"
