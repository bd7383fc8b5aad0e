#!/bin/sh
# The headers, the library and the tool pass clang-cl, which speaks MSVC's dialect.
. tests/portable/common.sh

check() {
    quietly clang --driver-mode=cl /Zs /W4 /WX /clang:-fgnuc-version=12 -Iinclude -Isrc \
        -imsvc "$build/cross-include" -imsvc /usr/$MINGW/include /FItests/portable/cl_headers.h -I. "$@"
}

check /std:c11 -DWITH_WINDOWS_H -DKIN_BUILD_DLL src/kindred.c src/cli/host_windows.c
for source in src/cli/*.c; do
    [ "$source" = src/cli/host_windows.c ] || check /std:c11 "$source"
done

headers=$work/headers.c
printf '#include "%s"\n' include/kindred.h include/kindred/reflect.h >"$headers"
check /std:c11 -- tests/portable/script.c "$headers"
check /std:c++17 /TP -- tests/package/own_types.c "$headers"
# What the headers give a compiler that is neither gcc nor clang.
check /std:c11 -U__clang__ -Wno-unused-function -- tests/portable/script.c "$headers"
