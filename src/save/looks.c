/* The "looks" part of a save: a record for each prototype that wears one, in the order of ids. */
#include "pack/appearances.h"
#include "save/members.h"

#include <stdlib.h>
#include <string.h>

/* The first three are required. */
enum {
    LOOK_PROTOTYPE,
    LOOK_POOL,
    LOOK_EDITS,
    LOOK_REVEALS,
    LOOK_CALLED,
    LOOK_DISCOVERY,
    LOOK_KEYS
};
static const char *const look_keys[LOOK_KEYS] = {"prototype", "pool",   "look",
                                                 "reveals",   "called", "discovery"};

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_look_record(writing *writing, const store *store, uint32_t number,
                              uint32_t rank) {
    const look *look = store->protos.at[number].look;
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, look_keys[LOOK_PROTOTYPE]);
    json_string(json, proto_id(store, number));
    json_key(json, look_keys[LOOK_POOL]);
    json_string(json, interned_string(store->interner, look->pool));
    json_key(json, look_keys[LOOK_EDITS]);
    look_write(writing, look->id, &look->edits);
    json_key(json, look_keys[LOOK_REVEALS]);
    reveals_write(writing, &look->reveals);
    if (look->called.bits) {
        json_key(json, look_keys[LOOK_CALLED]);
        json_string(json, interned_string(store->interner, look->called));
    }
    if (look->known) {
        json_key(json, look_keys[LOOK_DISCOVERY]);
        json_u64(json, rank);
    }
    json_end_object(json);
}

bool looks_write(writing *writing, const state *state) {
    const store *store = &state->store;
    const index_vec *discoveries = &state->looks.discoveries;
    hashmap ranks = {0};
    bool ranked = true;
    for (uint32_t i = 0; ranked && i < discoveries->count; i++)
        ranked = hashmap_put(writing->context.heap, &ranks, discoveries->at[i], i + 1);
    if (ranked) {
        json_begin_array(writing->json);
        PROTOS_EACH (number, store)
            if (store->protos.at[*number].look)
                write_look_record(writing, store, *number, hashmap_get(&ranks, *number));
        json_end_array(writing->json);
    }
    hashmap_free(writing->context.heap, &ranks);
    return ranked;
}

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct discovery {
    int64_t rank;
    uint32_t proto;
    position at;
} discovery;

typedef VEC(discovery) discovery_list;

static void read_knowledge(reading *reading, const json_node *const *found, uint32_t number,
                           look *look, discovery_list *discoveries) {
    if (found[LOOK_CALLED]) {
        const char *called = reading_string(reading, found[LOOK_CALLED], look_keys[LOOK_CALLED]);
        if (called) look->called = intern_text(reading->context.interner, called, strlen(called));
    }
    if (!found[LOOK_DISCOVERY]) return;
    discovery discovery = {.proto = number, .at = reading_at(reading, found[LOOK_DISCOVERY])};
    if (look->called.bits)
        reading_error(reading, discovery.at, "a prototype that is known cannot have a nickname");
    if (reading_integer(reading, found[LOOK_DISCOVERY], look_keys[LOOK_DISCOVERY], 1,
                        KIN_MAX_PROTOTYPES, &discovery.rank))
        look->known = vec_push(reading->context.heap, discoveries, discovery);
}

static void read_look(reading *reading, state *state, const json_node *const *found,
                      uint32_t number, discovery_list *discoveries) {
    if (state->store.protos.at[number].look) {
        reading_error(reading, reading_at(reading, found[LOOK_PROTOTYPE]), "it has a look already");
        return;
    }
    const char *pool = reading_string(reading, found[LOOK_POOL], look_keys[LOOK_POOL]);
    if (!pool || !reading_check_id(reading, reading_at(reading, found[LOOK_POOL]), pool, "pool"))
        return;
    look *look = look_attach(state, number, pool);
    if (!look) return;
    look->id = look_read(reading, found[LOOK_EDITS], &look->edits);
    reveals_read(reading, found[LOOK_REVEALS], &look->reveals);
    read_knowledge(reading, found, number, look, discoveries);
}

static void read_look_record(reading *reading, state *state, const json_node *node,
                             discovery_list *discoveries) {
    const json_node *found[LOOK_KEYS];
    if (!reading_keys(reading, node, "a dealt look", look_keys, LOOK_KEYS, found)) return;
    for (int key = LOOK_PROTOTYPE; key <= LOOK_EDITS; key++) {
        if (found[key]) continue;
        reading_error(reading, reading_at(reading, node), "a dealt look needs a \"%s\"",
                      look_keys[key]);
        return;
    }
    uint32_t number =
        reading_reference(reading, found[LOOK_PROTOTYPE], &state->store.proto_ids, "prototype");
    if (number == NOT_FOUND) return;
    const char *outer = reading->subject;
    reading->subject = proto_id(&state->store, number);
    read_look(reading, state, found, number, discoveries);
    reading->subject = outer;
}

static int compare_ranks(const void *first, const void *second) {
    const discovery *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->proto > b->proto) - (a->proto < b->proto);
}

static void list_discoveries(reading *reading, state *state, discovery_list *discoveries) {
    if (!discoveries->at) return;
    qsort(discoveries->at, discoveries->count, sizeof *discoveries->at, compare_ranks);
    VEC_EACH (const discovery, next, discoveries) {
        if (next > discoveries->at && next[-1].rank == next->rank)
            reading_error(reading, next->at, "%s has the same \"discovery\" as %s",
                          proto_id(&state->store, next->proto),
                          proto_id(&state->store, next[-1].proto));
        if (!vec_push(reading->context.heap, &state->looks.discoveries, next->proto)) return;
    }
}

bool looks_read(reading *reading, state *state) {
    if (!member_enter(reading, JSON_ARRAY, "looks")) return false;
    discovery_list discoveries = {0};
    while (report_ok(reading->report) && json_next(reading->json)) {
        const json_node *node = json_take(reading->json);
        if (node) read_look_record(reading, state, node, &discoveries);
    }
    list_discoveries(reading, state, &discoveries);
    vec_free(reading->context.heap, &discoveries);
    return report_ok(reading->report);
}
