#include "rogue/heading.h"

#include <string.h>

bool heading_add_pack(heap *heap, heading *heading, const char *id, const char *version) {
    kin_pack_info pack = {arena_string(heap, &heading->arena, id),
                          arena_string(heap, &heading->arena, version)};
    return pack.id && pack.version && vec_push(heap, &heading->packs, pack);
}

bool heading_set_summary(heap *heap, heading *heading, const char *json, size_t size) {
    char *summary = heap_new(heap, size + 1, 1);
    if (!summary) return false;
    memcpy(summary, json, size);
    heap_free(heap, heading->summary);
    heading->summary = summary;
    return true;
}

bool heading_copy(heap *heap, heading *to, const heading *from, bool with_packs) {
    to->format = from->format;
    to->compressed = from->compressed;
    to->in_folder = from->in_folder;
    to->renames.heap = heap;
    if (with_packs && from->renames.size &&
        !buffer_add(&to->renames, from->renames.bytes, from->renames.size))
        return false;
    if (with_packs)
        VEC_EACH (const kin_pack_info, pack, &from->packs)
            if (!heading_add_pack(heap, to, pack->id, pack->version)) return false;
    return !from->summary || heading_set_summary(heap, to, from->summary, strlen(from->summary));
}

void heading_free(heap *heap, heading *heading) {
    vec_free(heap, &heading->packs);
    hashmap_free(heap, &heading->files);
    arena_free(heap, &heading->arena);
    heap_free(heap, heading->summary);
    heap_free(heap, heading->renames.bytes);
    *heading = (struct heading){0};
}
