#!/bin/sh
# Prints a Python that has the jsonschema module or, given `package`, all that `make python` needs;
# or fails. A system package of a module serves only the system's Python, which need not be the
# first on PATH.
trial='import jsonschema'
[ "${1-}" != package ] || trial='
import importlib.util, os, sysconfig
assert all(map(importlib.util.find_spec, "cffi flake8 mypy numpy pip pytest setuptools wheel".split()))
assert os.path.exists(sysconfig.get_path("include") + "/Python.h")'
for python in "${PYTHON:-python3}" python3 /usr/bin/python3 "${BUILD:-build}/venv/bin/python3"; do
    if "$python" -c "$trial" >/dev/null 2>&1; then
        echo "$python"
        exit 0
    fi
done
exit 1
