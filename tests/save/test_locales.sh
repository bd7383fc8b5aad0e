#!/bin/sh
# Saving and loading work in a locale whose decimal point is a comma, set by the game.
set -eu

if [ ! -f /usr/share/i18n/locales/de_DE ]; then
    echo "skipped: this system has no glibc locale sources"
    exit 0
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

localedef -i de_DE -f ISO-8859-1 "$folder/de_DE"
LOCPATH=$folder LC_ALL=de_DE "$BUILD/tests/save/test_exact"
