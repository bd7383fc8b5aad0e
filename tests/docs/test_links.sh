#!/bin/sh
# Every relative link in the manual leads somewhere, and the README lists every page.
exec "$PYTHON" tests/docs/links.py README.md docs/*.md saves/README.md src/bindings/python/README.md
