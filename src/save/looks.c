/* The "looks" part of a save: a record for each prototype that wears one, in the order of ids. */
#include "pack/pools.h"
#include "save/parts.h"

#include <stdlib.h>
#include <string.h>

/* The first three are required. */
enum { PROTOTYPE, POOL, LOOK, REVEALS, CALLED, DISCOVERY, KEY_COUNT };
static const char *const key_names[KEY_COUNT] = {"prototype", "pool",   "look",
                                                 "reveals",   "called", "discovery"};

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_record(writing *writing, const store *store, uint32_t number, uint32_t rank) {
    const look *look = store->protos.at[number].look;
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, key_names[PROTOTYPE]);
    json_string(json, proto_id(store, number));
    json_key(json, key_names[POOL]);
    json_string(json, pool_string(store->pool, look->pool));
    json_key(json, key_names[LOOK]);
    look_edits_write(writing, &look->edits);
    json_key(json, key_names[REVEALS]);
    reveals_write(writing, &look->reveals);
    if (look->called.bits) {
        json_key(json, key_names[CALLED]);
        json_string(json, pool_string(store->pool, look->called));
    }
    if (look->known) {
        json_key(json, key_names[DISCOVERY]);
        json_u64(json, rank);
    }
    json_end_object(json);
}

bool looks_write(writing *writing, const state *state) {
    const store *store = &state->store;
    const index_vec *discoveries = &state->looks.discoveries;
    map ranks = {0};
    bool ranked = true;
    for (uint32_t i = 0; ranked && i < discoveries->count; i++)
        ranked = map_put(writing->domain.heap, &ranks, discoveries->at[i], i + 1);
    if (ranked) {
        json_begin_array(writing->json);
        VEC_EACH (const uint32_t, number, &store->proto_order)
            if (store->protos.at[*number].look)
                write_record(writing, store, *number, map_get(&ranks, *number));
        json_end_array(writing->json);
    }
    map_free(writing->domain.heap, &ranks);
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
    if (found[CALLED]) {
        const char *called = reading_string(reading, found[CALLED], key_names[CALLED]);
        if (called) look->called = pool_text(reading->domain.pool, called, strlen(called));
    }
    if (!found[DISCOVERY]) return;
    discovery discovery = {.proto = number, .at = reading_at(reading, found[DISCOVERY])};
    if (look->called.bits)
        reading_error(reading, discovery.at, "a prototype that is known cannot have a nickname");
    if (reading_integer(reading, found[DISCOVERY], key_names[DISCOVERY], 1, KIN_MAX_PROTOTYPES,
                        &discovery.rank))
        look->known = vec_push(reading->domain.heap, discoveries, discovery);
}

static void read_look(reading *reading, state *state, const json_node *const *found,
                      uint32_t number, discovery_list *discoveries) {
    if (state->store.protos.at[number].look) {
        reading_error(reading, reading_at(reading, found[PROTOTYPE]), "it has a look already");
        return;
    }
    const char *pool = reading_string(reading, found[POOL], key_names[POOL]);
    if (!pool || !reading_check_id(reading, reading_at(reading, found[POOL]), pool, "pool")) return;
    look *look = look_attach(state, number, pool);
    if (!look) return;
    look_edits_read(reading, found[LOOK], &look->edits);
    reveals_read(reading, found[REVEALS], &look->reveals);
    read_knowledge(reading, found, number, look, discoveries);
}

static void read_record(reading *reading, state *state, const json_node *node,
                        discovery_list *discoveries) {
    const json_node *found[KEY_COUNT];
    if (!reading_keys(reading, node, "a dealt look", key_names, KEY_COUNT, found)) return;
    for (int key = PROTOTYPE; key <= LOOK; key++) {
        if (found[key]) continue;
        reading_error(reading, reading_at(reading, node), "a dealt look needs a \"%s\"",
                      key_names[key]);
        return;
    }
    uint32_t number =
        reading_reference(reading, found[PROTOTYPE], &state->store.proto_ids, "prototype");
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
        if (!vec_push(reading->domain.heap, &state->looks.discoveries, next->proto)) return;
    }
}

bool looks_read(reading *reading, state *state) {
    if (!part_enter(reading, JSON_ARRAY, "looks")) return false;
    discovery_list discoveries = {0};
    while (report_ok(reading->report) && json_next(reading->json)) {
        const json_node *node = json_take(reading->json);
        if (node) read_record(reading, state, node, &discoveries);
    }
    list_discoveries(reading, state, &discoveries);
    vec_free(reading->domain.heap, &discoveries);
    return report_ok(reading->report);
}
