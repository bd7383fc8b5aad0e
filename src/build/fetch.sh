#!/bin/sh
# Usage: fetch.sh FOLDER
# A compiler for another system has no cJSON or zstd to link. This has apt fetch their sources, as
# FOLDER/cjson and FOLDER/zstd. It needs no root, and leaves the machine's own lists alone.
set -eu

fail() {
    echo "$*" >&2
    exit 1
}

command -v apt-get >/dev/null || fail "Only apt can fetch cJSON's source. Pass CJSON=FOLDER."
rm -rf "$1/apt" "$1/cjson" "$1/zstd"
mkdir -p "$1/apt/lists/partial"
cd "$1/apt"

# Wherever the machine's own release comes from, its sources come from too.
# shellcheck disable=SC1091,SC2016 # apt expands these
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" \
    'Created-By: Packages' | sort -u >sources.list
set -- -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Acquire::Retries=3
# One unreachable source fails the update, and the fetch may still work.
apt-get "$@" update >log 2>&1 || true
apt-get "$@" source cjson libzstd >>log 2>&1 || fail "$(cat log)"

mv libzstd-*/lib ../zstd
mv cjson-*/ ../cjson
cd ..
rm -rf apt
