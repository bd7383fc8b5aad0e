#!/bin/sh
# Usage: find.sh FOLDER [GIVEN]
# Prints the folder of EnTT's headers: the one in GIVEN, or else one that micromamba fetches into
# FOLDER. Prints nothing if GIVEN is `none`, or there is no way to get them.
set -u

folder=$1 given=${2-}

look_in() {
    for include in "$1" "$1/include" "$1/src"; do
        [ -f "$include/entt/entity/registry.hpp" ] || continue
        grep -Eq 'define ENTT_VERSION_MINOR 16$' "$include/entt/config/version.h" ||
            echo "The EnTT in $include is not 3.16, against which the targets are set." >&2
        echo "$include"
        exit 0
    done
}

[ "$given" != none ] || exit 0
if [ -n "$given" ]; then
    look_in "$given"
    echo "There is no entt/entity/registry.hpp under $given." >&2
    exit 1
fi

look_in "$folder"
if command -v micromamba >/dev/null 2>&1; then
    mkdir -p "${folder%/*}"
    set -- micromamba create -q -y -p "$(cd "${folder%/*}" && pwd)/${folder##*/}" \
        --override-channels -c conda-forge --no-deps entt=3.16
    echo "$*" >&2
    "$@" >&2
    look_in "$folder"
fi
echo "No EnTT: pass ENTT=FOLDER, or install micromamba so that it can be fetched." >&2
