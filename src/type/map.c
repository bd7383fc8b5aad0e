/* Maps: a box of keys and elements, in the order of the keys. An edit merges by key. */
#include "type/box.h"

#include <inttypes.h>

/* Text is data whatever it begins with, and so is an enum's value. */
static bool is_map_comment(const type *type, const json_node *member) {
    const struct type *key = type->fields->type;
    return key->tag != TYPE_TEXT && is_comment_key(json_key_of(member)) &&
           (key->tag != TYPE_ENUM || names_find(&key->names, json_key_of(member)) == NOT_FOUND);
}

static COLD bool not_a_map(reading *reading, const json_node *node, const type *type,
                           const trail *at) {
    if (json_type_of(node) == JSON_NULL)
        return value_unwanted(reading, node, at,
                              "a map (an empty one is {}, and \"reset\" starts one afresh)");
    const struct type *key = type->fields->type;
    if (key->tag == TYPE_ENUM)
        return reading_wanted_object(reading, node, trail_spell(at).text, &key->names);
    return value_unwanted(reading, node, at, "an object of keys and their values");
}

static COLD bool repeats_key(reading *reading, const json_node *member, const trail *at) {
    return reading_error(reading, reading_key_at(reading, member), "%s: duplicate key \"%s\"",
                         trail_spell(at).text, json_key_of(member));
}

/* Reads a member's key, which must not be among those `seen`. */
static bool read_new_key(reading *reading, const json_node *member, const type *type,
                         const trail *at, hashmap *seen, uint64_t *key) {
    if (!key_read(reading, json_key_of(member), reading_key_at(reading, member), type->fields->type,
                  at, key))
        return false;
    if (hashmap_get(seen, *key) != NOT_FOUND) return repeats_key(reading, member, at);
    return !member->next || hashmap_put(reading->context.heap, seen, *key, 0);
}

static bool read_map(reading *reading, const json_node *node, const type *type, const trail *at,
                     void *value) {
    if (json_type_of(node) != JSON_OBJECT) return not_a_map(reading, node, type, at);
    const field *element = &type->fields[1];
    uint32_t count = json_count(node);
    if (count > box_limit(type)) return reading_too_many(reading, node, at, box_limit(type), count);
    rows rows;
    hashmap seen = {0};
    bool ok = rows_begin(reading->context.heap, &rows, type, count);
    for (const json_node *member = node->child; rows.bytes && member; member = member->next) {
        uint64_t key;
        if (is_map_comment(type, member)) continue;
        if (!read_new_key(reading, member, type, at, &seen, &key)) {
            ok = false;
        } else if (json_type_of(member) != JSON_NULL) {
            unsigned char *row =
                memcpy(rows_add(&rows, type, NULL), &key, type->fields->type->size);
            ok &= value_read_at(reading, member, element->type, TRAIL_KEY(at, json_key_of(member)),
                                row + element->offset);
        }
    }
    ok = ok && box_store(&reading->context, type, rows.bytes, rows.count, value);
    hashmap_free(reading->context.heap, &seen);
    rows_free(reading->context.heap, &rows);
    return ok;
}

static NOINLINE void write_key(writing *writing, const type *type, const void *key) {
    short_text space;
    const char *word = type->ops->spell(&writing->context, type, key, &space);
    json_key(writing->json, word ? word : "");
}

static void write_map(writing *writing, const type *type, const void *value) {
    children within = box_children(writing->context.interner, type, value);
    json_begin_object(writing->json);
    for (uint32_t row = 0; row < within.rows; row++) {
        write_key(writing, type->fields[0].type, child_at(within, row, &type->fields[0]));
        value_write(writing, type->fields[1].type, child_at(within, row, &type->fields[1]));
    }
    json_end_object(writing->json);
}

/* Where renames make two keys one, the later stays. A key that is cut goes, with its element. */
static bool convert_map(converter *converter, const conversion *plan, const void *old,
                        void *value) {
    children within;
    if (plan->from->tag != TYPE_MAP) return conversion_refuse_unrelated(converter, plan, old);
    if (!conversion_children(converter, plan, old, &within)) return false;
    if (within.rows > box_limit(plan->to))
        return conversion_refuse_text(converter, plan, "a value", "the map would be too large");
    rows rows;
    bool ok = rows_begin(converter->to.heap, &rows, plan->to, within.rows);
    for (uint32_t i = 0; rows.bytes && i < within.rows; i++) {
        unsigned char *row = rows_add(&rows, plan->to, NULL);
        bool whole = true;
        converter->cut = false;
        for (uint32_t side = 0; whole && side < 2; side++)
            whole = value_convert(converter, plan->within[side],
                                  child_at(within, i, &within.fields[side]),
                                  row + plan->to->fields[side].offset);
        rows.count -= !whole;
        ok &= whole || converter->cut;
    }
    converter->cut = false;
    ok = ok && box_store(&converter->to, plan->to, rows.bytes, rows.count, value);
    rows_free(converter->to.heap, &rows);
    return ok;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

static bool read_key_edit(reading *reading, const json_node *member, const type *type,
                          const trail *at, hashmap *seen, edit_list *edits) {
    uint64_t key;
    uint32_t packed;
    if (!read_new_key(reading, member, type, at, seen, &key) ||
        !key_pack(reading->context.interner, type->fields->type, &key, &packed))
        return false;
    if (json_type_of(member) != JSON_NULL)
        return edit_read(reading, member, type_element(type), TRAIL_KEY(at, json_key_of(member)),
                         packed, edits);
    return vec_push(
        reading->context.heap, edits,
        (edit){.at = reading_key_at(reading, member), .key = packed, .op = EDIT_REMOVE});
}

/* Whether an edit of this key alone would be taken for one of a save's own spellings. The save then
 * wraps it: {"$keys": {...}}. */
static bool needs_wrapping(const char *key) {
    return *key == '$' &&
           (strcmp(key, "$reset") == 0 || strcmp(key, "$keys") == 0 || strcmp(key, "$value") == 0);
}

static bool read_map_edit(reading *reading, const json_node *node, const type *type,
                          const trail *at, edit_list *edits) {
    const json_node *wrapped = reading_exact(reading, node, "$keys", JSON_OBJECT);
    if (wrapped) node = wrapped;
    if (json_type_of(node) != JSON_OBJECT) return not_a_map(reading, node, type, at);
    uint32_t merge = edits->count, levels = 1;
    JSON_EACH (member, node)
        if (needs_wrapping(json_key_of(member))) levels = 2;
    if (!edit_open(reading->context.heap, edits, 0, reading_at(reading, node)) ||
        !reading_descend(reading, node, at, levels))
        return false;
    hashmap seen = {0};
    bool ok = true;
    JSON_EACH (member, node)
        if (!is_map_comment(type, member))
            ok &= read_key_edit(reading, member, type, at, &seen, edits);
    hashmap_free(reading->context.heap, &seen);
    reading->depth -= levels;
    return ok && edit_close(&reading->context, type, edits, merge);
}

static void write_map_edit(writing *writing, const type *type, const edit *edit) {
    const struct type *key = type->fields->type;
    trail first = edit_child_trail(&writing->context, type, edit[1].key, NULL);
    bool wraps = writing->exact && edit_after(edit + 1) == edit_after(edit) &&
                 first.sort == TRAIL_TO_KEY && needs_wrapping(first.to.name);
    json_begin_object(writing->json);
    if (wraps) {
        json_key(writing->json, "$keys");
        json_begin_object(writing->json);
    }
    NESTED_EACH(change, edit) {
        write_key(writing, key,
                  &(uint64_t){key_unpack(writing->context.interner, key, change->key)});
        edit_write(writing, type_element(type), change);
    }
    if (wraps) json_end_object(writing->json);
    json_end_object(writing->json);
}

/* Appends what an edit leaves of one key, whose row is `old` or is absent. */
static bool merge_key(const editor *editor, const edit *change, const type *type, const trail *at,
                      const void *old, rows *rows) {
    const field *element = &type->fields[1];
    trail below = edit_child_trail(editor->context, type, change->key, at);
    if (change->op == EDIT_REMOVE) {
        if (!old)
            edit_warns(editor, change, &below, "cannot remove this key, which is not in the map");
        return true;
    }
    unsigned char *row = rows_add(rows, type, old);
    memcpy(row, &(uint64_t){key_unpack(editor->context->interner, type->fields->type, change->key)},
           type->fields->type->size);
    return (old || edit_spends(editor, change, &below, element->type->expansion)) &&
           edit_apply_to_child(editor, change, element->type, element->type->initial, &below,
                               row + element->offset);
}

static bool merge_map(const editor *editor, const edit *edit, const type *type, const trail *at,
                      void *value) {
    const value_context *context = editor->context;
    children old = box_children(context->interner, type, value);
    uint32_t next = 0, changes = 0;
    NESTED_EACH(change, edit) changes++;
    if (changes > box_limit(type))
        return edit_fails(editor, edit, at, "wanted at most %" PRIu32 " keys", box_limit(type));
    rows rows;
    if (!rows_begin(context->heap, &rows, type, (size_t)old.rows + changes)) return false;
    bool ok = true;
    NESTED_EACH(change, edit) {
        uint64_t key = key_unpack(context->interner, type->fields->type, change->key);
        int order = 1;
        while (next < old.rows && (order = key_order(context, type->fields->type,
                                                     child_at(old, next, old.fields), &key)) < 0)
            rows_add(&rows, type, child_at(old, next++, old.fields));
        ok &= merge_key(editor, change, type, at,
                        order == 0 ? child_at(old, next++, old.fields) : NULL, &rows);
    }
    while (next < old.rows) rows_add(&rows, type, child_at(old, next++, old.fields));
    ok = ok && box_store_edited(editor, edit, type, at, &rows, value);
    rows_free(context->heap, &rows);
    return ok;
}

static bool subtract_maps(const value_context *context, const type *type, const void *from,
                          const void *to, edit_list *edits) {
    const field *key = &type->fields[0], *element = &type->fields[1];
    children old = box_children(context->interner, type, from),
             wanted = box_children(context->interner, type, to);
    uint32_t packed;
    for (uint32_t row = 0; row < old.rows; row++)
        if (key_find(context, wanted, child_at(old, row, key)) == NOT_FOUND &&
            !(key_pack(context->interner, key->type, child_at(old, row, key), &packed) &&
              vec_push(context->heap, edits, (edit){.key = packed, .op = EDIT_REMOVE})))
            return false;
    for (uint32_t row = 0; row < wanted.rows; row++) {
        uint32_t twin = key_find(context, old, child_at(wanted, row, key));
        const void *before =
                       twin == NOT_FOUND ? element->type->initial : child_at(old, twin, element),
                   *after = child_at(wanted, row, element);
        if (twin != NOT_FOUND && value_equal(context->interner, element->type, before, after))
            continue;
        if (!key_pack(context->interner, key->type, child_at(wanted, row, key), &packed) ||
            !edit_between(context, element->type, before, after, packed, edits))
            return false;
    }
    return true;
}

const type_ops *map_ops(void) {
    static const type_ops ops = {
        .options = OPTION_KEY | OPTION_OF,
        .needed_options = OPTION_OF,
        .addressing = BY_KEY,
        .read = read_map,
        .write = write_map,
        .check = keys_check,
        .children = box_children,
        .settle = keys_settle,
        .read_edit = read_map_edit,
        .write_edit = write_map_edit,
        .apply = merge_map,
        .subtract = subtract_maps,
        .convert = convert_map,
    };
    return &ops;
}
