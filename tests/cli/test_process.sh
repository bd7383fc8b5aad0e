#!/bin/sh
# The tool as a process: its streams, its help's examples, its manuals and its demo.
exec "${PYTHON:-python3}" -B tests/cli/test_process.py "${BUILD:-build}/kindred"
