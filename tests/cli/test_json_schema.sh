#!/bin/sh
# Holds the JSON Schema to a real validator, and to what `kindred check` says of the same files.
set -eu
exec "${PYTHON:-python3}" tests/cli/test_json_schema.py "${BUILD:-build}/kindred"
