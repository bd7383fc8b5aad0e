#include "rogue/labels.h"

uint32_t labels_entry(heap *heap, labels *labels, const char *label) {
    uint32_t index = names_find(&labels->names, label);
    if (index != NOT_FOUND) return index;

    if (!vec_reserve(heap, &labels->entities, 1)) return NOT_FOUND;
    const char *copy = arena_string(heap, &labels->arena, label);
    if (!copy || !names_add(heap, &labels->names, copy)) return NOT_FOUND;
    labels->entities.at[labels->entities.count] = KIN_NO_ENTITY;
    return labels->entities.count++;
}

bool labels_copy(heap *heap, labels *to, const labels *from, const store *store) {
    for (uint32_t i = 0; i < from->entities.count; i++) {
        if (!store_alive(store, from->entities.at[i])) continue;
        uint32_t index = labels_entry(heap, to, from->names.at[i]);
        if (index == NOT_FOUND) return false;
        to->entities.at[index] = from->entities.at[i];
    }
    return true;
}

bool labels_prune(labels *labels, const store *store) {
    uint32_t dead = 0;
    VEC_EACH (const kin_entity, entity, &labels->entities) dead += !store_alive(store, *entity);
    labels->writes = 0;
    if (dead <= labels->entities.count / 2) return true;

    struct labels live = {0};
    bool copied = labels_copy(store->heap, &live, labels, store);
    labels_free(store->heap, copied ? labels : &live);
    if (copied) *labels = live;
    return copied;
}

void labels_free(heap *heap, labels *labels) {
    names_free(heap, &labels->names);
    vec_free(heap, &labels->entities);
    arena_free(heap, &labels->arena);
}
