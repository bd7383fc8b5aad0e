#!/bin/sh
# A big-endian machine, whose `char` is unsigned.
. tests/portable/common.sh

cmake_script "$work" Linux s390x-linux-gnu-gcc -DSUBFOLDER=ON -DCMAKE_C_FLAGS="$STRICT -static"
writes_the_same_saves qemu-s390x "$work/script"
