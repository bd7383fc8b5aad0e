#!/bin/sh
# A Windows game takes kindred through CMake, as a static library or a DLL, or as two files.
. tests/portable/common.sh

start_wine

cmake_script "$work/static" Windows $MINGW-gcc -DSUBFOLDER=ON
writes_the_same_saves wine "$work/static/script.exe"

cmake_script "$work/shared" Windows $MINGW-gcc -DSUBFOLDER=ON -DBUILD_SHARED_LIBS=ON \
    -DKINDRED_INSTALL=ON
rm -rf "$work/root" "$work/installed"
quietly cmake --install "$work/shared" --prefix "$work/root"
cmake_script "$work/installed" Windows $MINGW-gcc -DCMAKE_PREFIX_PATH="$work/root"
cp "$work/root/bin/kindred.dll" "$work/installed"
writes_the_same_saves wine "$work/installed/script.exe"

# With no flags, and after all of <windows.h>.
two=$work/amalgamation
sh src/build/amalgamate.sh "$two"
cp "$fetched"/cjson/cJSON.[ch] "$build/cross-include/xxhash.h" "$two"
{ echo '#include <windows.h>' && sed 's/<kindred.h>/"kindred.h"/' tests/portable/script.c; } >"$two/game.c"
(cd "$two" && $MINGW-gcc game.c kindred.c >log 2>&1 && [ ! -s log ]) || fail "$(cat "$two/log")"
writes_the_same_saves wine "$two/a.exe"
