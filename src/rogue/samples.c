#include "rogue/samples.h"

#include "type/amount.h"
#include "type/box.h"

static const void *aspect_value(const store *store, aspect aspect, uint32_t proto) {
    const component *component = store_component(store, aspect.component);
    const char *value = row_find(store->protos.at[proto].truth, aspect.component);
    if (!value) value = component->type->initial;
    return value + component->leaves[aspect.leaf].offset;
}

#define TYPES_RANKED                                                                  \
    (TYPES_NUMBER | TYPE_BIT(TYPE_DICE) | TYPE_BIT(TYPE_TEXT) | TYPE_BIT(TYPE_LIST) | \
     TYPE_BIT(TYPE_SET))

/* What an edit can take too far: the bonus of dice, or the length of text, a list or a set. */
static double rank_of(const store *store, const type *type, const void *value) {
    if (type->tag == TYPE_DICE) return load_amount(type, value).real;
    if (type->tag != TYPE_TEXT) return box_children(store->interner, type, value).rows;
    return (double)interned_string_size(store->interner, (kin_text){load_u32(value)});
}

static bool ranks_at_most(const store *store, const type *type, const void *a, const void *b) {
    if (type_is(type, TYPES_NUMBER)) return number_at_most(type, a, b);
    return rank_of(store, type, a) <= rank_of(store, type, b);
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
    bool ranked = type && type_is(type, TYPES_RANKED);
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
