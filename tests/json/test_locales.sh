#!/bin/sh
# Numbers survive a locale whose decimal point is a comma (de_DE) or takes two bytes (ps_AF).
set -eu

if [ ! -f /usr/share/i18n/locales/ps_AF ]; then
    echo "skipped: this system has no glibc locale sources"
    exit 0
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for name in de_DE.ISO-8859-1 ps_AF.UTF-8; do
    localedef -i "${name%.*}" -f "${name#*.}" "$folder/$name"
    LOCPATH=$folder LC_ALL=$name "$BUILD/tests/json/test_locale"
done
