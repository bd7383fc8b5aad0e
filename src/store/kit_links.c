#include "store/kit_links.h"

uint32_t kit_links_follow(heap *heap, kit_links *links, uint32_t below, uint32_t editor) {
    uint64_t key = (uint64_t)below << 32 | editor;
    uint32_t kit = hashmap_get(&links->kits, key);
    if (kit != NOT_FOUND) return kit;
    if (!vec_reserve(heap, &links->all, 1) ||
        !hashmap_put(heap, &links->kits, key, links->last + 1))
        return below;
    links->all.at[links->all.count++] = (kit_link){below, editor, ++links->last};
    return links->last;
}

void kit_links_free(heap *heap, kit_links *links) {
    vec_free(heap, &links->all);
    hashmap_free(heap, &links->kits);
}
