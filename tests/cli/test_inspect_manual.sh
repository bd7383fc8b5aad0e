#!/bin/sh
# The screen in docs/inspector.md is what the page's own pack and keys give.
set -eu
. tests/support/terminal.sh

kindred=${BUILD:-build}/kindred
page=docs/inspector.md

block() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$page"; }
matches() { screen | cmp -s - "$work/wanted"; }

block json >"$work/crypt.json"
block text >"$work/wanted"
"$kindred" new "$work/crypt.json" --level crypt -o "$work/game.json" >/dev/null

launch "$kindred" inspect "$work/game.json"
await shows '1 Entities'
resize 80 "$(($(wc -l <"$work/wanted")))"
# shellcheck disable=SC2046 # each word is a key
keys $(sed -n 's/.*the keys `\([^`]*\)`.*/\1/p' "$page")
await matches
