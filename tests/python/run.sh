#!/bin/sh
# Usage: run.sh [bench]
# Checks the Python package's source, makes an sdist, installs that, and tests what was installed,
# along with the pages on Python and LuaJIT. With `bench`, it times the package instead.
set -eu
python=$(sh src/build/python.sh package)
package=src/bindings/python
mkdir -p "${BUILD:=build}"
build=$(cd "$BUILD" && pwd)
work=$build/python
export PYTHONDONTWRITEBYTECODE=1

rm -rf "$work/dist" "$work/env" "$work/pages"
mkdir -p "$work/dist" "$work/pages"
(cd $package && "$python" -W ignore setup.py -q egg_info -e "$work/dist" sdist -d "$work/dist")
"$python" -m venv --system-site-packages --without-pip "$work/env"
PATH=$work/env/bin:$PATH
python3 -m pip install -q --no-index --no-build-isolation --no-cache-dir "$work"/dist/*.tar.gz

[ "${1-}" != bench ] || exec python3 tests/python/bench.py

python3 -m flake8 $package tests/python
(cd $package && python3 -m mypy --no-error-summary --cache-dir "$work/mypy" kindred setup.py)
python3 -m pytest -q -p no:cacheprovider tests/python
LD_LIBRARY_PATH=$build DYLD_LIBRARY_PATH=$build \
    python3 tests/docs/examples.py "$work/pages" docs/python.md docs/luajit.md
