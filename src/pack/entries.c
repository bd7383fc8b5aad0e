#include "pack/entries.h"

#include <inttypes.h>
#include <string.h>

enum {
    ENTRY_PROTO,
    ENTRY_TABLE,
    ENTRY_COUNT,
    ENTRY_CHANCE,
    ENTRY_LABEL,
    ENTRY_WEIGHT,
    ENTRY_DEPTH,
    ENTRY_KEYS
};
static const char *const entry_keys[ENTRY_KEYS] = {"proto", "table",  "count", "chance",
                                                   "label", "weight", "depth"};

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct range {
    int64_t low, high;
} range;

/* One number, or the two ends of a range. */
static bool read_range(reading *reading, const json_node *node, const char *what, range limits,
                       range *found) {
    const json_node *low = node, *high = NULL;
    if (json_type_of(node) == JSON_ARRAY) {
        uint32_t count = json_count(node);
        if (count < 1 || count > 2)
            return reading_error(reading, reading_at(reading, node),
                                 "%s: wanted a number or [min, max], found a list of %" PRIu32,
                                 what, count);
        low = node->child;
        high = low->next;
    }
    bool sound = reading_integer(reading, low, what, limits.low, limits.high, &found->low);
    found->high = found->low;
    if (high && !reading_integer(reading, high, what, limits.low, limits.high, &found->high))
        return false;
    if (!sound || found->low <= found->high) return sound;
    return reading_error(reading, reading_at(reading, node),
                         "%s: wanted [min, max] with the smaller first, found [%" PRId64
                         ", %" PRId64 "]",
                         what, found->low, found->high);
}

static void read_count(reading *reading, const json_node *node, spawn_entry *entry) {
    range count = {0};
    if (!read_range(reading, node, "count", (range){0, KIN_MAX_SPAWN}, &count)) return;
    entry->least = (uint32_t)count.low;
    entry->most = (uint32_t)count.high;
}

static void read_depth(reading *reading, const json_node *node, spawn_entry *entry) {
    range depth = {0};
    if (!read_range(reading, node, "depth", (range){KIN_ANY_DEPTH + 1, INT32_MAX}, &depth)) return;
    entry->shallowest = (int32_t)depth.low;
    entry->deepest = (int32_t)depth.high;
}

static void read_weight(reading *reading, const json_node *node, spawn_entry *entry) {
    int64_t weight;
    if (reading_integer(reading, node, "weight", 0, UINT32_MAX, &weight))
        entry->weight = (uint32_t)weight;
}

static void read_chance(reading *reading, const json_node *node, spawn_entry *entry) {
    double chance = 0;
    if (!reading_real(reading, node, "chance", &chance)) return;
    if (chance >= 0 && chance <= 1)
        entry->chance = chance;
    else
        reading_unwanted(reading, node, "chance", "a number from 0 to 1");
}

static void read_entry_label(reading *reading, const json_node *node, spawn_entry *entry) {
    const char *label = reading_string(reading, node, "label");
    if (label && reading_check_id(reading, reading_at(reading, node), label, "label"))
        entry->label = intern_text(reading->context.interner, label, strlen(label));
}

static void read_options(reading *reading, const json_node *const *found, bool in_table,
                         spawn_entry *entry) {
    if (found[ENTRY_COUNT]) read_count(reading, found[ENTRY_COUNT], entry);
    if (found[ENTRY_CHANCE]) read_chance(reading, found[ENTRY_CHANCE], entry);
    if (found[ENTRY_LABEL]) read_entry_label(reading, found[ENTRY_LABEL], entry);
    if (in_table) {
        if (found[ENTRY_WEIGHT]) read_weight(reading, found[ENTRY_WEIGHT], entry);
        if (found[ENTRY_DEPTH]) read_depth(reading, found[ENTRY_DEPTH], entry);
        return;
    }
    for (int key = ENTRY_WEIGHT; key <= ENTRY_DEPTH; key++)
        if (found[key])
            reading_error(reading, reading_key_at(reading, found[key]),
                          "only an entry of a table can have a \"%s\"", entry_keys[key]);
}

static bool read_entry_proto(reading *reading, const state *state, const json_node *node,
                             spawn_entry *entry) {
    const names *protos = reading->context.prototypes;
    const char *id = json_string_of(node);
    entry->proto = id ? names_find(protos, id) : NOT_FOUND;
    if (entry->proto != NOT_FOUND) return true;
    if (id && names_find(&state->catalog.table_ids, id) != NOT_FOUND &&
        names_find_loosely(protos, id) == NOT_FOUND && !reading_excuses(reading, NULL, id))
        return reading_error(
            reading, reading_at(reading, node),
            "unknown prototype \"%s\"; to roll on that table, write {\"table\": \"%s\"}", id, id);
    entry->proto = reading_reference(reading, node, protos, "prototype");
    return entry->proto != NOT_FOUND;
}

static bool read_object(reading *reading, const state *state, const json_node *node, bool in_table,
                        spawn_entry *entry) {
    const names keys = {.at = (const char **)entry_keys, .count = ENTRY_KEYS};
    const names *components = &reading->context.schema->component_names;
    const json_node *found[ENTRY_KEYS] = {0};
    uint32_t keyless = json_count(node);
    for (members m = members_of(reading, node, "an entry", &keys, components); members_next(&m);) {
        keyless--;
        if (m.from_more)
            group_read(reading, m.number, m.node, &entry->edits);
        else
            found[m.number] = m.node;
    }
    read_options(reading, found, in_table, entry);

    if (found[ENTRY_PROTO] && found[ENTRY_TABLE])
        return reading_error(reading, entry->at,
                             "wanted an entry with \"proto\" or \"table\", found both");
    if (found[ENTRY_PROTO]) return read_entry_proto(reading, state, found[ENTRY_PROTO], entry);
    if (found[ENTRY_TABLE]) {
        entry->table =
            reading_reference(reading, found[ENTRY_TABLE], &state->catalog.table_ids, "table");
        return entry->table != NOT_FOUND;
    }
    JSON_EACH (member, node) keyless -= is_comment_key(json_key_of(member));
    if (keyless) return false; /* a key that was reported is likely the missing one, misspelt */
    return reading_error(reading, entry->at,
                         "wanted an entry with \"proto\" or \"table\", found neither");
}

void entry_read(reading *reading, const state *state, const json_node *node, bool in_table,
                entry_list *entries) {
    spawn_entry entry = entry_of(0);
    entry.at = reading_at(reading, node);
    bool usable;
    switch (json_type_of(node)) {
    case JSON_STRING: usable = read_entry_proto(reading, state, node, &entry); break;
    case JSON_OBJECT: usable = read_object(reading, state, node, in_table, &entry); break;
    default:
        usable = reading_unwanted(reading, node, "an entry",
                                  "a prototype's id, or an object with \"proto\" or \"table\"");
    }
    if (usable)
        entries_add(reading->context.heap, entries, entry);
    else
        vec_free(reading->context.heap, &entry.edits);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_range(json_writer *json, const char *key, range range) {
    json_key(json, key);
    if (range.low == range.high) {
        json_i64(json, range.low);
        return;
    }
    json_begin_array(json);
    json_i64(json, range.low);
    json_i64(json, range.high);
    json_end_array(json);
}

static bool is_plain(const spawn_entry *entry) {
    return entry->proto && entry->least == 1 && entry->most == 1 && entry->chance >= 1 &&
           !entry->label.bits && !entry->edits.count && entry->weight == 1 &&
           entry->shallowest == INT32_MIN;
}

static void write_object(writing *writing, const state *state, const spawn_entry *entry) {
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, entry_keys[entry->proto ? ENTRY_PROTO : ENTRY_TABLE]);
    json_string(json, entry->proto ? proto_id(&state->store, entry->proto)
                                   : state->catalog.table_ids.at[entry->table]);
    if (entry->least != 1 || entry->most != 1)
        write_range(json, entry_keys[ENTRY_COUNT], (range){entry->least, entry->most});
    if (entry->chance < 1) {
        json_key(json, entry_keys[ENTRY_CHANCE]);
        json_f64(json, entry->chance);
    }
    if (entry->label.bits) {
        json_key(json, entry_keys[ENTRY_LABEL]);
        json_string(json, interned_string(writing->context.interner, entry->label));
    }
    if (entry->weight != 1) {
        json_key(json, entry_keys[ENTRY_WEIGHT]);
        json_u64(json, entry->weight);
    }
    if (entry->shallowest != INT32_MIN)
        write_range(json, entry_keys[ENTRY_DEPTH], (range){entry->shallowest, entry->deepest});
    if (entry->edits.count) groups_write(writing, entry->edits.at, entry->edits.count, false);
    json_end_object(json);
}

void entries_write(writing *writing, const state *state, const entry_list *entries) {
    VEC_EACH (const spawn_entry, entry, entries) {
        if (is_plain(entry))
            json_string(writing->json, proto_id(&state->store, entry->proto));
        else
            write_object(writing, state, entry);
    }
}
