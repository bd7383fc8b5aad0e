#include "store/column.h"

/* A word must never be NOT_FOUND, so it cannot use all 32 bits. */
enum { LEAVES_PER_WORD = 16 };

static uint64_t touched_key(uint32_t slot, uint32_t component, uint32_t leaf) {
    return (uint64_t)slot << 32 | component << 16 | leaf / LEAVES_PER_WORD;
}

static uint32_t touched_word(const store *store, uint32_t slot, uint32_t component, uint32_t leaf) {
    uint32_t word = hashmap_get(&store->touched.words, touched_key(slot, component, leaf));
    return word == NOT_FOUND ? 0 : word;
}

static bool put_touched_word(store *store, uint32_t slot, uint32_t component, uint32_t leaf,
                             uint32_t word) {
    uint32_t old = touched_word(store, slot, component, leaf);
    if (!hashmap_put(store->heap, &store->touched.words, touched_key(slot, component, leaf), word))
        return false;
    store->touched.in_use += word != 0;
    store->touched.in_use -= old != 0;
    return true;
}

static uint32_t leaves_in(const store *store, uint32_t component) {
    return store_component(store, component)->type->leaf_count;
}

bool store_touched(const store *store, uint32_t slot, uint32_t component, uint32_t leaf) {
    return touched_word(store, slot, component, leaf) >> leaf % LEAVES_PER_WORD & 1 &&
           store_ownership(store, slot, component) == OWNS_COPIED;
}

bool store_any_touched(const store *store, uint32_t slot, uint32_t component) {
    if (!store->touched.in_use || store_ownership(store, slot, component) != OWNS_COPIED)
        return false;
    for (uint32_t leaf = 0; leaf < leaves_in(store, component); leaf += LEAVES_PER_WORD)
        if (touched_word(store, slot, component, leaf)) return true;
    return false;
}

bool store_touch(store *store, uint32_t slot, uint32_t component, uint32_t leaf) {
    uint32_t bits = 1U << leaf % LEAVES_PER_WORD;
    if (component == KIN_ID_Name && leaf == NAME_TEXT_LEAF) bits |= 1U << NAME_PLURAL_LEAF;
    return put_touched_word(store, slot, component, leaf,
                            touched_word(store, slot, component, leaf) | bits);
}

bool store_touch_reserve(store *store, uint32_t slot, uint32_t component, uint32_t leaf) {
    return put_touched_word(store, slot, component, leaf,
                            touched_word(store, slot, component, leaf));
}

/* An emptied word stays in the table, ready for the slot's next entity. */
void store_untouch(store *store, uint32_t slot, uint32_t component) {
    for (uint32_t leaf = 0; leaf < leaves_in(store, component); leaf += LEAVES_PER_WORD)
        if (touched_word(store, slot, component, leaf))
            put_touched_word(store, slot, component, leaf, 0);
}

/* ---- Copying entities ------------------------------------------------------------------------ */

bool touched_prepare_copy(store *to, uint32_t copy, const store *from, uint32_t slot,
                          uint32_t component) {
    if (!store_any_touched(from, slot, component)) return true;
    for (uint32_t leaf = 0; leaf < leaves_in(from, component); leaf += LEAVES_PER_WORD)
        if (touched_word(from, slot, component, leaf) &&
            !store_touch_reserve(to, copy, component, leaf))
            return false;
    return true;
}

void touched_copy(store *to, uint32_t copy, const store *from, uint32_t slot, uint32_t component) {
    if (!store_any_touched(from, slot, component)) return;
    for (uint32_t leaf = 0; leaf < leaves_in(from, component); leaf += LEAVES_PER_WORD) {
        uint32_t word = touched_word(from, slot, component, leaf);
        if (word) put_touched_word(to, copy, component, leaf, word);
    }
}

/* ---- Following what is inherited ------------------------------------------------------------- */

static bool leaf_differs(const store *store, uint32_t component, uint32_t number, const void *a,
                         const void *b) {
    const leaf *leaf = &store_component(store, component)->leaves[number];
    return !value_equal(store->interner, leaf->type, (const char *)a + leaf->offset,
                        (const char *)b + leaf->offset);
}

bool copy_keeps_leaf(const store *store, uint32_t slot, uint32_t component, uint32_t leaf,
                     const void *inherited) {
    if (!inherited || store_touched(store, slot, component, leaf)) return true;
    const void *value = column_value(store, component, slot);
    return leaf_differs(store, component, leaf, value, inherited) ||
           (component == KIN_ID_Name && leaf == NAME_PLURAL_LEAF &&
            leaf_differs(store, component, NAME_TEXT_LEAF, value, inherited));
}

/* Whether the entity has a copy of this component, and `after`, which may be NULL, is news to it.
 */
static bool copy_is_reached(const store *store, uint32_t slot, const struct row_entry *before,
                            const void *after) {
    return after != before->value &&
           store_ownership(store, slot, before->component) == OWNS_COPIED &&
           (!after || !value_equal(store->interner, store_component(store, before->component)->type,
                                   before->value, after));
}

bool copies_prepare(store *store, uint32_t slot, const row *old, const row *row) {
    ROW_EACH (before, old) {
        uint32_t component = before->component;
        const void *after = row_find(row, component);
        if (!copy_is_reached(store, slot, before, after)) continue;
        bool changes = false;
        for (uint32_t leaf = 0; leaf < leaves_in(store, component); leaf++)
            if (!copy_keeps_leaf(store, slot, component, leaf, before->value))
                changes |= after && leaf_differs(store, component, leaf, before->value, after);
            else if (!store_touch_reserve(store, slot, component, leaf))
                return false;
        if (changes && !events_announce(store->events, store_entity_at(store, slot), component,
                                        before->value, after))
            return false;
    }
    return true;
}

void copies_follow(store *store, uint32_t slot, const row *old, const row *row) {
    ROW_EACH (before, old) {
        uint32_t component = before->component, count = leaves_in(store, component);
        const char *after = row_find(row, component);
        if (!copy_is_reached(store, slot, before, after)) continue;
        for (uint32_t i = 0; i < count; i++)
            if (copy_keeps_leaf(store, slot, component, i, before->value))
                store_touch(store, slot, component, i);
        for (uint32_t i = 0; after && i < count; i++) {
            const leaf *leaf = &store_component(store, component)->leaves[i];
            if (!store_touched(store, slot, component, i))
                memcpy((char *)column_value(store, component, slot) + leaf->offset,
                       after + leaf->offset, leaf->type->size);
        }
    }
}
