#!/bin/sh
# Prints a Python that has the jsonschema module, or fails. A system package of the module serves
# only the system's Python, which need not be the first on PATH.
for python in "${PYTHON:-python3}" python3 /usr/bin/python3 "${BUILD:-build}/venv/bin/python3"; do
    if "$python" -c 'import jsonschema' >/dev/null 2>&1; then
        echo "$python"
        exit 0
    fi
done
exit 1
