#include "rogue/labels.h"

static bool labels_add(heap *heap, labels *labels, const char *label, kin_entity entity) {
    if (!vec_reserve(heap, &labels->entities, 1)) return false;
    const char *copy = arena_string(heap, &labels->arena, label);
    return copy && names_add(heap, &labels->names, copy) &&
           vec_push(heap, &labels->entities, entity);
}

uint32_t labels_entry(heap *heap, labels *labels, const char *label) {
    uint32_t index = names_find(&labels->names, label);
    if (index != NOT_FOUND) return index;
    return labels_add(heap, labels, label, KIN_NO_ENTITY) ? labels->entities.count - 1 : NOT_FOUND;
}

bool labels_copy(heap *heap, labels *to, const labels *from, const store *store) {
    for (uint32_t i = 0; i < from->entities.count; i++)
        if (store_exists(store, from->entities.at[i]) &&
            !labels_add(heap, to, from->names.at[i], from->entities.at[i]))
            return false;
    return true;
}

bool labels_prune(labels *labels, const store *store) {
    uint32_t dead = 0;
    VEC_EACH (const kin_entity, entity, &labels->entities) dead += !store_exists(store, *entity);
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
