/* The input is a data file, or several parted by form feeds. */
#include "fuzz/harness.h"

#include <string.h>

enum { MOST_FILES = 4 };

static size_t split(const char *text, size_t size, kin_source *files) {
    static const char *const paths[MOST_FILES] = {"a.json", "b.json", "c.json", "d.json"};
    const char *end = text + size;
    for (size_t i = 0;; i++) {
        const char *feed = i + 1 < MOST_FILES ? memchr(text, '\f', (size_t)(end - text)) : NULL;
        files[i] = (kin_source){paths[i], text, (size_t)((feed ? feed : end) - text)};
        if (!feed) return i + 1;
        text = feed + 1;
    }
}

/* Frees the world. */
static bool try_packs(kin_world *world, const kin_load_desc *packs) {
    bool loaded = harness_load(world, packs);
    if (loaded) {
        harness_repeat(world, packs);
        harness_prove(world);
    }
    kin_world_free(world);
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kin_source files[MOST_FILES];
    kin_load_desc packs = {.packs = files, .pack_count = split((const char *)data, size, files)};
    harness_begin();
    if (try_packs(harness_world(true), &packs)) try_packs(harness_played_world(), &packs);
    return 0;
}
