#include "pack/splices.h"

#include "pack/entries.h"
#include "rogue/kits.h"

enum { SPLICE_REMOVE, SPLICE_APPEND, SPLICE_KEYS };
static const char *const entry_edit_keys[SPLICE_KEYS] = {"remove", "append"};
static const char *const removal_keys[] = {"proto", "table"};

static bool has_any_key(const json_node *object, const char *const *keys, uint32_t count) {
    const names set = {.at = (const char **)keys, .count = count};
    JSON_EACH (member, object)
        if (names_find_loosely(&set, json_key_of(member)) != NOT_FOUND) return true;
    return false;
}

/* An entry may edit a component that is called "remove". */
bool edits_entries(const json_node *node) {
    return json_type_of(node) == JSON_OBJECT &&
           !has_any_key(node, removal_keys, COUNT_OF(removal_keys)) &&
           has_any_key(node, entry_edit_keys, SPLICE_KEYS);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* The id as the data now has it. One that nothing has is left for removals_check() to warn of. */
static const char *settle_removed_id(reading *reading, const state *state,
                                     const entry_removal *removal, const char *id) {
    const names *protos = reading->context.prototypes, *tables = &state->catalog.table_ids;
    const names *set = NULL;
    if (removal->of_table && names_find(tables, id) != NOT_FOUND) return id;
    if (removal->of_proto && reading_can_follow(reading, id))
        set = protos;
    else if (removal->of_table && names_find_loosely(tables, id) != NOT_FOUND)
        set = tables;
    if (!set || reading->exact) return id;
    uint32_t number =
        reading_name(reading, removal->at, id, set, set == protos ? "prototype" : "table");
    return number == NOT_FOUND ? id : set->at[number];
}

static void read_removal(reading *reading, state *state, const json_node *node,
                         entry_removals *removals) {
    entry_removal removal = {.at = reading_at(reading, node), .of_proto = true, .of_table = true};
    const json_node *id = node;
    if (json_type_of(node) == JSON_OBJECT && json_count(node) == 1 &&
        has_any_key(node, removal_keys, COUNT_OF(removal_keys))) {
        id = node->child;
        removal.of_proto = has_any_key(node, removal_keys, 1);
        removal.of_table = !removal.of_proto;
    }
    if (!json_string_of(id)) {
        reading_unwanted(reading, id, "remove", "the id of a prototype or a table");
        return;
    }
    store *store = &state->store;
    removal.id = arena_string(store->heap, &store->arena,
                              settle_removed_id(reading, state, &removal, json_string_of(id)));
    if (removal.id) (void)vec_push(store->heap, removals, removal);
}

/* Edits `entries`, and leaves what it was to remove in `removals`. */
static void apply_splice(reading *reading, state *state, const json_node *node, bool in_table,
                         entry_list *entries, entry_removals *removals) {
    const json_node *found[SPLICE_KEYS];
    reading_keys(reading, node, "an edit of entries", entry_edit_keys, SPLICE_KEYS, found);
    READING_EACH (item, found[SPLICE_REMOVE]) read_removal(reading, state, item, removals);
    entry_list taken = {0};
    entries_take(state, entries, removals, &taken);
    entries_free(state->store.heap, &taken);
    READING_EACH (item, found[SPLICE_APPEND]) entry_read(reading, state, item, in_table, entries);
}

void splice_entries(reading *reading, state *state, const json_node *node, bool in_table,
                    entry_list *entries) {
    entry_removals removals = {0};
    apply_splice(reading, state, node, in_table, entries, &removals);
    if (!reading->muted && report_ok(reading->report))
        removals_check(state, &removals, reading->subject);
    vec_free(state->store.heap, &removals);
}

/* Edits of an inherited kit fold into one: all their removals, and what is left of their entries.
 */
void contains_read(reading *reading, state *state, proto *proto, const json_node *node) {
    heap *heap = state->store.heap;
    if (!edits_entries(node)) {
        proto->kit = kit_read(reading, state, node);
        proto->edits_kit = false;
        vec_free(heap, &proto->kit_removals);
        return;
    }
    if (!proto->kit) {
        proto->kit = catalog_add_kit(state);
        proto->edits_kit = proto->kit != 0;
        if (!proto->kit) return;
    }
    /* Reading an entry may add kits, and so move this one. */
    entry_list entries = state->catalog.kits.at[proto->kit - 1];
    entry_removals removals = {0};
    if (proto->edits_kit)
        apply_splice(reading, state, node, false, &entries, &removals);
    else
        splice_entries(reading, state, node, false, &entries);
    state->catalog.kits.at[proto->kit - 1] = entries;
    VEC_EACH (const entry_removal, removal, &removals)
        (void)vec_push(heap, &proto->kit_removals, *removal);
    vec_free(heap, &removals);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_removal(json_writer *json, const entry_removal *removal) {
    bool bare = removal->of_proto && removal->of_table;
    if (!bare) {
        json_begin_object(json);
        json_key(json, removal_keys[removal->of_table]);
    }
    json_string(json, removal->id);
    if (!bare) json_end_object(json);
}

void contains_write(writing *writing, const state *state, const proto *proto) {
    json_writer *json = writing->json;
    if (proto->edits_kit) {
        json_begin_object(json);
        json_key(json, entry_edit_keys[SPLICE_REMOVE]);
        json_begin_array(json);
        VEC_EACH (const entry_removal, removal, &proto->kit_removals) write_removal(json, removal);
        json_end_array(json);
        json_key(json, entry_edit_keys[SPLICE_APPEND]);
    }
    kit_write(writing, state, proto->kit);
    if (proto->edits_kit) json_end_object(json);
}
