#include "rogue/samples.h"

#include "type/number.h"

static const void *aspect_value(const store *store, aspect aspect, uint32_t proto) {
    const component *component = store_component(store, aspect.component);
    const char *value = row_find(store->protos.at[proto].truth, aspect.component);
    if (!value) value = component->type->initial;
    return value + component->leaves[aspect.leaf].offset;
}

/* An edit of text can fail only by making it too long. */
static bool ranks_at_most(const store *store, const type *type, const void *a, const void *b) {
    if (type->tag != TYPE_TEXT) return number_at_most(type, a, b);
    return interned_string_size(store->interner, (kin_text){load_u32(a)}) <=
           interned_string_size(store->interner, (kin_text){load_u32(b)});
}

/* Prototypes of one class are alike in this aspect. */
static uint64_t class_of(const store *store, aspect aspect, const type *type, uint32_t proto) {
    const row *row = store->protos.at[proto].truth;
    if (type) return hash_bytes(aspect_value(store, aspect, proto), type->size, 0);
    return (uint64_t)row->kind << 1 | (row_find(row, aspect.component) != NULL);
}

static bool choose_samples(const store *store, aspect aspect, const index_vec *protos,
                           hashmap *classes, index_vec *chosen) {
    const type *type = aspect.leaf == NOT_FOUND
                           ? NULL
                           : store_component(store, aspect.component)->leaves[aspect.leaf].type;
    bool ranked = type && type_is(type, TYPES_NUMBER | TYPE_BIT(TYPE_TEXT));
    uint32_t lowest = 0, highest = 0;
    VEC_EACH (const uint32_t, proto, protos) {
        const void *value = ranked ? aspect_value(store, aspect, *proto) : NULL;
        if (value && ranks_at_most(store, type, value, value)) { /* which NaN is not */
            if (!lowest || !ranks_at_most(store, type, aspect_value(store, aspect, lowest), value))
                lowest = *proto;
            if (!highest ||
                !ranks_at_most(store, type, value, aspect_value(store, aspect, highest)))
                highest = *proto;
            continue;
        }
        uint64_t class = class_of(store, aspect, type, *proto);
        if (hashmap_get(classes, class) != NOT_FOUND) continue;
        if (!hashmap_put(store->heap, classes, class, 0) || !vec_push(store->heap, chosen, *proto))
            return false;
    }
    return (!lowest || vec_push(store->heap, chosen, lowest)) &&
           (highest == lowest || vec_push(store->heap, chosen, highest));
}

uint32_t samples_add(samples *samples, const store *store, aspect aspect, const index_vec *protos) {
    if (!vec_push(store->heap, &samples->lists, (index_vec){0})) return NOT_FOUND;
    hashmap classes = {0};
    bool chosen = choose_samples(store, aspect, protos, &classes, vec_last(&samples->lists));
    hashmap_free(store->heap, &classes);
    return chosen ? samples->lists.count - 1 : NOT_FOUND;
}

void samples_free(heap *heap, samples *samples) {
    VEC_EACH (index_vec, list, &samples->lists) vec_free(heap, list);
    vec_free(heap, &samples->lists);
    hashmap_free(heap, &samples->known);
}
