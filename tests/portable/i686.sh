#!/bin/sh
# 32-bit x86. CMake and the Makefile keep the library off the x87, and any other build is refused.
. tests/portable/common.sh

cmake_script "$work" Linux i686-linux-gnu-gcc -DSUBFOLDER=ON -DCMAKE_C_FLAGS="$STRICT -static"
writes_the_same_saves qemu-i386 "$work/script"

quietly make CC=i686-linux-gnu-gcc BUILD="$work/make" "$work/make/obj/src/type/adjust.o" \
    CPPFLAGS="-isystem $build/cross-include -include base/requirements.h"
i686-linux-gnu-gcc -isystem "$build/cross-include" -E src/base/requirements.h 2>&1 |
    grep -q 'error: .*needs -msse2' || fail "the x87 is not refused"
