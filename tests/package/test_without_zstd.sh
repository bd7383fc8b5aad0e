#!/bin/sh
# The library builds without zstd, says so when asked to compress or expand, and erases nothing.
# shellcheck disable=SC2046 # pkg-config prints a list of words
. tests/package/common.sh

"$build/kindred" convert saves/format-1.json -o "$scratch/game" --compress
zstd -dc "$scratch/game" | "$build/kindred" verify /dev/stdin >/dev/null
cp "$scratch/game" "$scratch/original"
cp -R saves/format-2.folder saves/format-2.plain-folder "$scratch"

cat >"$scratch/plain.c" <<'END'
#include <assert.h>
#include <kindred.h>
#include <string.h>

int main(void) {
    kin_world *world = kin_world_new(NULL);
    assert(kin_load(world, "game") == KIN_ERR_VERSION && strstr(kin_error(world), "zstd -d"));
    kin_save_desc desc = {.path = "game", .compress = true};
    assert(kin_save_with(world, &desc) == KIN_ERR_VERSION);
    assert(strstr(kin_error(world), "without zstd"));
    assert(kin_save(world, "game") == KIN_OK && kin_load(world, "game") == KIN_OK);
    assert(kin_load(world, "format-2.folder") == KIN_ERR_VERSION);
    assert(kin_load(world, "format-2.plain-folder") == KIN_OK);
    assert(kin_wake(world, kin_labelled(world, "cave")) == KIN_OK);
    assert(kin_alive(world, kin_labelled(world, "sleeper")));
    kin_world_free(world);
}
END
$CC -Iinclude -Isrc $(pkg-config --cflags libcjson libxxhash) "$scratch/plain.c" src/kindred.c \
    $(pkg-config --libs libcjson) -lm -o "$scratch/plain"
cd "$scratch"
./plain
cmp original game.unreadable-*
