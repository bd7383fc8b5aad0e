/* Reviving entities from their records, in the slots and with the ids that they had. */
#include "pack/pack.h"
#include "save/members.h"
#include "save/mixins.h"
#include "save/touched.h"
#include "type/ops.h"

#include <inttypes.h>
#include <string.h>

enum {
    KEY_UID,
    KEY_SLOT,
    KEY_PROTOTYPE,
    KEY_OUTLIVES,
    KEY_SET,
    KEY_COPIED,
    KEY_TOUCHED,
    KEY_REMOVED,
    KEY_MIXINS,
    KEY_REVEALED,
    KEY_BARE,
    ENTITY_KEYS
};

static bool check_unlisted(reading *reading, const store *store, uint32_t slot, uint32_t component,
                           const json_node *node) {
    return store_ownership(store, slot, component) == INHERITS ||
           reading_error(reading, reading_at(reading, node), "the entity lists %s twice",
                         store_component(store, component)->name);
}

static void read_owned(reading *reading, store *store, uint32_t slot, const json_node *group,
                       ownership how) {
    if (!group) return;
    members m = members_of(reading, group, "the schema", &store->schema.component_names, NULL);
    m.noun = "component";
    while (members_next(&m)) {
        if (!check_unlisted(reading, store, slot, m.number, m.node)) continue;
        const component *component = store_component(store, m.number);
        void *value = store_restore_owned(store, slot, m.number, how);
        if (!value) return;
        memcpy(value, component->type->initial, component->type->size);
        value_read(reading, m.node, component->type, component->name, value);
    }
}

static void read_removed(reading *reading, store *store, uint32_t slot, const json_node *list) {
    if (!list) return;
    READING_EACH (item, list) {
        uint32_t component =
            reading_reference(reading, item, &store->schema.component_names, "component");
        if (component != NOT_FOUND && check_unlisted(reading, store, slot, component, item))
            store_restore_removed(store, slot, component);
    }
}

/* Entity n took the smallest free slot, which cannot have been above n - 1. */
static kin_entity read_handle(reading *reading, const store *store, const json_node *record,
                              const json_node *const *found) {
    int64_t uid = 0, slot = 0;
    if (!found[KEY_UID] || !found[KEY_SLOT]) {
        reading_error(reading, reading_at(reading, record), "an entity needs a uid and a slot");
        return KIN_NO_ENTITY;
    }
    if (!reading_integer(reading, found[KEY_UID], "uid, which is below next_uid", 1,
                         (int64_t)store->head.next_uid - 1, &uid) ||
        !reading_integer(reading, found[KEY_SLOT], "slot, which is below uid", 0,
                         (uid < KIN_MAX_ENTITIES ? uid : KIN_MAX_ENTITIES) - 1, &slot))
        return KIN_NO_ENTITY;
    if (store_slot_is_taken(store, (uint32_t)slot)) {
        reading_error(reading, reading_at(reading, found[KEY_SLOT]),
                      "two entities have slot %" PRId64, slot);
        return KIN_NO_ENTITY;
    }
    return (kin_entity){(uint64_t)uid << KIN_SLOT_BITS_ | (uint64_t)slot};
}

/* An entity "outlives" a prototype that an upgrade has made abstract. Returns zero for none, and
 * after an error. */
static uint32_t read_prototype(reading *reading, const store *store,
                               const json_node *const *found) {
    const json_node *node = found[KEY_PROTOTYPE];
    bool outlives = false;
    if (found[KEY_OUTLIVES]) reading_bool(reading, found[KEY_OUTLIVES], "outlives", &outlives);
    if (!node || json_type_of(node) == JSON_NULL) return 0;
    uint32_t number = reading_reference(reading, node, &store->proto_ids, "prototype");
    if (number == NOT_FOUND) return 0;
    if (store->protos.at[number].abstract && !outlives)
        return reading_error(reading, reading_at(reading, node),
                             "%s is abstract, and cannot have entities", proto_id(store, number));
    return number;
}

static void read_entity_record(reading *reading, store *store, const block *waking,
                               const json_node *record) {
    static const char *const keys[] = {"uid",    "slot",     "prototype", "outlives",
                                       "set",    "copied",   "touched",   "removed",
                                       "mixins", "revealed", "bare"};
    const json_node *found[ENTITY_KEYS];
    if (!reading_keys(reading, record, "an entity", keys, ENTITY_KEYS, found)) return;
    kin_entity entity = read_handle(reading, store, record, found);
    if (entity.bits && waking && !block_has_slot(waking, kin_slot(entity))) {
        reading_unwanted(reading, found[KEY_SLOT], "slot", "one of this block's");
        return;
    }
    if (!entity.bits || !store_restore(store, entity)) return;

    uint32_t slot = kin_slot(entity);
    read_owned(reading, store, slot, found[KEY_SET], OWNS_SET);
    read_owned(reading, store, slot, found[KEY_COPIED], OWNS_COPIED);
    touched_read(reading, store, slot, found[KEY_TOUCHED]);
    read_removed(reading, store, slot, found[KEY_REMOVED]);
    mixins_read(reading, store, slot, read_prototype(reading, store, found),
                (mixin_members){found[KEY_MIXINS], found[KEY_REVEALED], found[KEY_BARE]});
}

static void allow_expansion(reading *reading, size_t record_size) {
    reading->context.budget->limit += SAVE_EXPANSION * EXPANSION_PER_BYTE * record_size;
}

/* ---- The commonest records, with no tree ------------------------------------------------------
 */

static kin_entity match_handle(verbatim *text, const store *store, const block *waking) {
    uint64_t uid, slot;
    bool sound = verbatim_match(text, "{\"uid\":") && verbatim_natural(text, &uid) &&
                 verbatim_match(text, ",\"slot\":") && verbatim_natural(text, &slot) &&
                 uid < store->head.next_uid && slot < uid && slot < KIN_MAX_ENTITIES &&
                 !store_slot_is_taken(store, (uint32_t)slot) &&
                 (!waking || block_has_slot(waking, (uint32_t)slot));
    return sound ? (kin_entity){uid << KIN_SLOT_BITS_ | slot} : KIN_NO_ENTITY;
}

/* Zero for none, or NOT_FOUND. */
static uint32_t match_prototype(verbatim *text, const store *store) {
    verbatim_word id;
    if (!verbatim_match(text, ",\"prototype\":")) return 0;
    uint32_t number =
        verbatim_string(text, &id) ? names_find(&store->proto_ids, id.text) : NOT_FOUND;
    return number == NOT_FOUND || store->protos.at[number].abstract ? NOT_FOUND : number;
}

/* Matches from within a group's opening brace, and adds the values' sizes to `size`. */
static bool match_owned(verbatim *text, const value_context *context, store *store, uint32_t slot,
                        ownership how, uint64_t *size) {
    do {
        verbatim_word name;
        if (!verbatim_string(text, &name) || !verbatim_match(text, ":")) return false;
        uint32_t number = names_find(&store->schema.component_names, name.text);
        if (number == NOT_FOUND || store_ownership(store, slot, number) != INHERITS) return false;
        const type *type = store_component(store, number)->type;
        void *value = store_restore_owned(store, slot, number, how);
        if (!value) return false;
        memcpy(value, type->initial, type->size);
        if (!value_read_verbatim(text, context, type, value)) return false;
        *size += type->size;
    } while (verbatim_match(text, ","));
    return verbatim_match(text, "}");
}

/* Reads the next record if it is just as the writer wrote it, has no error, and has no more than a
 * prototype and components. Otherwise it changes nothing, and returns false. */
static bool read_plain_record(reading *reading, store *store, const block *waking) {
    verbatim text = verbatim_begin(reading->json);
    const char *start = text.at;
    kin_entity entity = match_handle(&text, store, waking);
    uint32_t slot = kin_slot(entity), parent = match_prototype(&text, store);
    /* Backing out would cut the bonds of which it is the source. */
    if (!entity.bits || parent == NOT_FOUND || store_dependants(store, slot) ||
        !store_restore(store, entity))
        return false;
    uint64_t size = 0;
    if ((verbatim_match(&text, ",\"set\":{") &&
         !match_owned(&text, &reading->context, store, slot, OWNS_SET, &size)) ||
        (verbatim_match(&text, ",\"copied\":{") &&
         !match_owned(&text, &reading->context, store, slot, OWNS_COPIED, &size)) ||
        !verbatim_match(&text, "}")) {
        store_destroy(store, slot);
        return false;
    }
    verbatim_commit(reading->json, &text);
    allow_expansion(reading, (size_t)(text.at - start));
    budget_spend(reading->context.budget, size); /* which is less than that allows */
    mixins_read(reading, store, slot, parent, (mixin_members){0});
    return true;
}

/* ---- All of them ----------------------------------------------------------------------------- */

static uint64_t uid_at(const store *store, size_t slot) {
    return store->head.slots[slot] >> KIN_SLOT_BITS_;
}

static bool uids_ascend(const store *store) {
    uint64_t last = 0;
    for (size_t slot = 0; slot < store->head.limit; slot++) {
        uint64_t uid = uid_at(store, slot);
        if (uid && uid <= last) return false;
        if (uid) last = uid;
    }
    return true;
}

/* A uid that two of the entities in one share of the hash space have, or 0. `table` holds slots
 * plus one. A share is half of the table on average, and a skewed one merely takes longer. */
static uint64_t repeat_in_share(const store *store, uint32_t *table, size_t size, uint64_t share,
                                uint64_t shares) {
    size_t used = 0;
    memset(table, 0, size * sizeof *table);
    for (uint32_t slot = 0; slot < store->head.limit; slot++) {
        uint64_t uid = uid_at(store, slot), hash = hash_bytes(&uid, sizeof uid, 0);
        if (!uid || (hash >> 32) % shares != share) continue;
        size_t probe = (size_t)(hash % size);
        for (; table[probe]; probe = (probe + 1) % size)
            if (uid_at(store, table[probe] - 1) == uid) return uid;
        if (++used < size) table[probe] = slot + 1;
    }
    return 0;
}

/* It looks at the ids a share at a time, so that its memory does not grow with the world. */
static bool check_uids(reading *reading, const store *store) {
    enum { SHARE = 1 << 19 };
    if (uids_ascend(store)) return true;
    uint64_t shares = store->count / SHARE + 1, repeat = 0;
    size_t size = 2 * (size_t)(store->count < SHARE ? store->count : SHARE);
    uint32_t *table = heap_resize(store->heap, NULL, size, sizeof *table);
    if (!table) return false;
    for (uint64_t share = 0; share < shares && !repeat; share++)
        repeat = repeat_in_share(store, table, size, share, shares);
    heap_free(store->heap, table);
    return !repeat || reading_error(reading, NOWHERE, "two entities have uid %" PRIu64, repeat);
}

bool entities_read(reading *reading, state *state) {
    enum { ENOUGH_ERRORS = 100 };
    if (!member_enter(reading, JSON_ARRAY, "entities")) return false;
    while (!state->store.heap->failed && reading->report->errors < ENOUGH_ERRORS &&
           json_next(reading->json)) {
        if (read_plain_record(reading, &state->store, state->blocks.waking)) continue;
        const json_node *record = json_take_bulk(reading->json);
        if (!record) break;
        allow_expansion(reading, json_text_of(reading_tree(reading), record).size);
        read_entity_record(reading, &state->store, state->blocks.waking, record);
    }
    return report_ok(reading->report) &&
           (state->blocks.waking || check_uids(reading, &state->store));
}
