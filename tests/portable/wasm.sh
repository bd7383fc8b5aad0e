#!/bin/sh
# WebAssembly, with the library that `make web` has built: the script in Node.js, and the example
# page in Chromium.
. tests/portable/common.sh

export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
# shellcheck disable=SC2086 # a list of words
quietly emcc $STRICT -Iinclude tests/portable/script.c "$build/web-obj/src/kindred.o" \
    "$build/web-obj/cJSON.o" --pre-js tests/portable/files.js -sFORCE_FILESYSTEM -sEXIT_RUNTIME \
    -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=256KB -o "$work/script.js"
writes_the_same_saves node "$work/script.js"

quietly sh tests/web/run.sh
