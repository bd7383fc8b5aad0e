#include "pack/entries.h"

#include <inttypes.h>
#include <string.h>

/* The names from ENTRY_MAP on are not reserved: a component may have one. */
enum {
    ENTRY_PROTO,
    ENTRY_TABLE,
    ENTRY_COUNT,
    ENTRY_CHANCE,
    ENTRY_LABEL,
    ENTRY_WEIGHT,
    ENTRY_DEPTH,
    ENTRY_MAP,
    ENTRY_NOTHING,
    ENTRY_MIXINS,
    ENTRY_CONTAINS,
    ENTRY_KEYS
};
static const char *const entry_keys[ENTRY_KEYS] = {"proto",   "table",  "count",   "chance",
                                                   "label",   "weight", "depth",   "map",
                                                   "nothing", "mixins", "contains"};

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

/* `before` is the point that it follows, or NULL. */
static bool read_point(reading *reading, const json_node *node, const curve_point *before,
                       curve_point *point) {
    int64_t depth = 0, weight = 0;
    if (json_type_of(node) != JSON_ARRAY || json_count(node) != 2)
        return reading_unwanted(reading, node, "weight", "[depth, weight] as a point of a curve");
    if (!reading_integer(reading, node->child, "weight: a depth", KIN_ANY_DEPTH + 1, INT32_MAX,
                         &depth) ||
        !reading_integer(reading, node->child->next, "weight", 0, UINT32_MAX, &weight))
        return false;
    *point = (curve_point){(int32_t)depth, (uint32_t)weight};
    return !before || before->depth < depth ||
           reading_error(reading, reading_at(reading, node),
                         "weight: wanted depths that rise, found %" PRId64 " after %" PRId32, depth,
                         before->depth);
}

static void read_curve(reading *reading, const json_node *node, spawn_entry *entry) {
    uint32_t count = 0, greatest = 0;
    curve_point *points = heap_new(reading->context.heap, json_count(node), sizeof *points);
    if (!points) return;
    JSON_EACH (item, node) {
        if (!read_point(reading, item, count ? &points[count - 1] : NULL, &points[count])) break;
        if (points[count].weight > greatest) greatest = points[count].weight;
        count++;
    }
    if (count == json_count(node)) {
        entry->curve = intern_list(reading->context.interner, points, count, sizeof *points);
        entry->weight = greatest;
    }
    heap_free(reading->context.heap, points);
}

static void read_weight(reading *reading, const json_node *node, spawn_entry *entry) {
    int64_t weight;
    if (json_type_of(node) == JSON_ARRAY && node->child)
        read_curve(reading, node, entry);
    else if (reading_integer(reading, node, "weight", 0, UINT32_MAX, &weight))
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

/* Reads the components, and finds the other members. False if any key was refused. */
static NOINLINE bool read_entry_members(reading *reading, const json_node *node,
                                        const json_node **found, spawn_entry *entry) {
    const names keys = {.at = (const char **)entry_keys, .count = ENTRY_KEYS};
    const names *components = &reading->context.schema->component_names;
    uint32_t keyless = json_count(node), named = reading->labels_named;
    for (members m = members_of(reading, node, "an entry", &keys, components); members_next(&m);) {
        keyless--;
        members_prefer_more(&m, ENTRY_MAP, ENTRY_KEYS);
        if (m.from_more)
            group_read(reading, m.number, m.node, &entry->edits);
        else
            found[m.number] = m.node;
    }
    entry->refers = reading->labels_named != named;
    JSON_EACH (member, node) keyless -= is_comment_key(json_key_of(member));
    return keyless == 0;
}

/* The one key that says what the entry gives; else NOT_FOUND. */
static uint32_t find_source(reading *reading, const json_node *const *found, bool keys_known,
                            position at) {
    static const uint32_t sources[] = {ENTRY_PROTO, ENTRY_TABLE, ENTRY_MAP, ENTRY_NOTHING};
    uint32_t source = NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        bool given = found[sources[i]];
        if (given && sources[i] == ENTRY_NOTHING &&
            !reading_bool(reading, found[ENTRY_NOTHING], "nothing", &given))
            return NOT_FOUND;
        if (given && source != NOT_FOUND) {
            reading_error(reading, at, "wanted an entry with \"%s\" or \"%s\", found both",
                          entry_keys[source], entry_keys[sources[i]]);
            return NOT_FOUND;
        }
        if (given) source = sources[i];
    }
    if (source == NOT_FOUND && keys_known) /* else a key that was refused is it, misspelt */
        reading_error(reading, at, "wanted an entry with \"proto\" or \"table\", found neither");
    return source;
}

static bool read_source(reading *reading, const state *state, uint32_t key, const json_node *node,
                        spawn_entry *entry) {
    if (key == ENTRY_PROTO) return read_entry_proto(reading, state, node, entry);
    if (key == ENTRY_TABLE) {
        entry->gives = GIVES_TABLE;
        entry->table = reading_reference(reading, node, &state->catalog.table_ids, "table");
        return entry->table != NOT_FOUND;
    }
    if (entry_adds(entry))
        return reading_error(reading, entry->at,
                             "an entry with \"%s\" cannot have edits, a \"label\", \"contains\" "
                             "or \"mixins\"",
                             entry_keys[key]);
    entry->gives = key == ENTRY_MAP ? GIVES_MAP : GIVES_NOTHING;
    if (key == ENTRY_NOTHING) return true;
    if (!reading->in_legend || reading->in_entry > 1)
        return reading_error(reading, entry->at, "only an entry of a legend can have a \"map\"");
    entry->map = reading_reference(reading, node, &state->catalog.map_ids, "level");
    return entry->map != NOT_FOUND;
}

/* Each list takes two levels of JSON from what the values within it may have. */
static uint32_t read_inner_list(reading *reading, state *state, const json_node *node) {
    if (!reading_first(node)) return 0;
    if (reading->in_entry > MAX_ENTRY_NESTING) {
        reading_error(reading, reading_at(reading, node),
                      "entries lie more than %d deep within entries", MAX_ENTRY_NESTING);
        return 0;
    }
    reading->depth += 2;
    uint32_t kit = kit_read(reading, state, node);
    reading->depth -= 2;
    return kit;
}

static bool read_object(reading *reading, state *state, const json_node *node, bool in_table,
                        spawn_entry *entry) {
    const json_node *found[ENTRY_KEYS] = {0};
    bool keys_known = read_entry_members(reading, node, found, entry);
    read_options(reading, found, in_table, entry);
    entry->mixins = read_inner_list(reading, state, found[ENTRY_MIXINS]);
    entry->contains = read_inner_list(reading, state, found[ENTRY_CONTAINS]);
    uint32_t key = find_source(reading, found, keys_known, entry->at);
    return key != NOT_FOUND && read_source(reading, state, key, found[key], entry);
}

void entry_read(reading *reading, state *state, const json_node *node, bool in_table,
                entry_list *entries) {
    spawn_entry entry = entry_of(0);
    entry.at = reading_at(reading, node);
    bool usable;
    reading->in_entry++;
    switch (json_type_of(node)) {
    case JSON_STRING: usable = read_entry_proto(reading, state, node, &entry); break;
    case JSON_OBJECT: usable = read_object(reading, state, node, in_table, &entry); break;
    default:
        usable = reading_unwanted(reading, node, "an entry",
                                  "a prototype's id, or an object with \"proto\" or \"table\"");
    }
    reading->in_entry--;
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
           !entry_adds(entry) && entry->weight == 1 && !entry->curve.bits &&
           entry->shallowest == INT32_MIN;
}

static void write_source(json_writer *json, const state *state, const spawn_entry *entry) {
    static const int keys[] = {ENTRY_PROTO, ENTRY_TABLE, ENTRY_MAP, ENTRY_NOTHING};
    json_key(json, entry_keys[keys[entry->gives]]);
    switch (entry->gives) {
    case GIVES_PROTO: json_string(json, proto_id(&state->store, entry->proto)); break;
    case GIVES_TABLE: json_string(json, state->catalog.table_ids.at[entry->table]); break;
    case GIVES_MAP: json_string(json, state->catalog.map_ids.at[entry->map]); break;
    case GIVES_NOTHING: json_bool(json, true); break;
    }
}

static void write_curve(json_writer *json, list_view curve) {
    const curve_point *points = (const void *)curve.items;
    json_key(json, entry_keys[ENTRY_WEIGHT]);
    json_begin_array(json);
    for (uint32_t i = 0; i < curve.count; i++) {
        json_begin_array(json);
        json_i64(json, points[i].depth);
        json_u64(json, points[i].weight);
        json_end_array(json);
    }
    json_end_array(json);
}

static void write_inner_list(writing *writing, const state *state, int key, uint32_t kit) {
    if (!kit || !state->catalog.kits.at[kit - 1].count) return;
    json_key(writing->json, entry_keys[key]);
    kit_write(writing, state, kit);
}

static void write_object(writing *writing, const state *state, const spawn_entry *entry) {
    json_writer *json = writing->json;
    json_begin_object(json);
    write_source(json, state, entry);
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
    if (entry->curve.bits) {
        write_curve(json, interned_items(writing->context.interner, entry->curve));
    } else if (entry->weight != 1) {
        json_key(json, entry_keys[ENTRY_WEIGHT]);
        json_u64(json, entry->weight);
    }
    if (entry->shallowest != INT32_MIN)
        write_range(json, entry_keys[ENTRY_DEPTH], (range){entry->shallowest, entry->deepest});
    write_inner_list(writing, state, ENTRY_MIXINS, entry->mixins);
    write_inner_list(writing, state, ENTRY_CONTAINS, entry->contains);
    writing->labels = entry->refers;
    if (entry->edits.count) groups_write(writing, entry->edits.at, entry->edits.count, false);
    writing->labels = false;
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
