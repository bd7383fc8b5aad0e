#!/bin/sh
# Builds the example page, and plays it in Chromium. SCREENSHOT=FILE keeps a picture of it.
set -eu
cd "$(dirname "$0")/../.."

"${MAKE:-make}" -s web BUILD="${BUILD:=build}"
exec "${PYTHON:-python3}" -B tests/web/test_page.py "$BUILD/web" "$@"
