/* Records, arrays and lists from JSON. */
#include "schema/value_read.h"

#include "base/scratch.h"
#include "schema/scalar.h"

#include <inttypes.h>
#include <stdio.h>

/* Goes on from the member `first`, all before which have exact and distinct keys. */
static COLD bool read_odd_fields(reading *reading, const json_node *object, const json_node *first,
                                 const type *record, const trail *at, field_visitor *visit,
                                 void *user) {
    uint32_t errors = reading_errors(reading);
    trail_text what = trail_spell(at);
    members each = members_of(reading, object, what.text, &record->names, NULL);
    each.noun = "field";
    each.incomplete = record->incomplete;
    for (const json_node *done = object->child; done != first; done = done->next)
        members_next(&each);

    bool ok = true;
    while (members_next(&each))
        ok &= visit(reading, each.node, &record->fields[each.number],
                    TRAIL_FIELD(at, record->names.at[each.number]), user);
    return ok && reading_errors(reading) == errors;
}

bool fields_read(reading *reading, const json_node *object, const type *record, const trail *at,
                 field_visitor *visit, void *user) {
    if (json_type_of(object) != JSON_OBJECT)
        return reading_wanted_object(reading, object, trail_spell(at).text, &record->names);
    const names *keys = &record->names;
    uint64_t seen = 0;
    uint32_t next = 0; /* a save has its fields in order, and so do most data files */
    bool ok = true;
    JSON_EACH (member, object) {
        const char *key = json_key_of(member);
        bool in_order = next < keys->count && strcmp(key, keys->at[next]) == 0;
        uint32_t found = in_order ? next : names_find(keys, key);
        if (found >= 64 || (seen >> found & 1))
            return read_odd_fields(reading, object, member, record, at, visit, user) && ok;
        seen |= (uint64_t)1 << found;
        next = found + 1;
        ok &=
            visit(reading, member, &record->fields[found], TRAIL_FIELD(at, keys->at[found]), user);
    }
    return ok;
}

static bool read_field(reading *reading, const json_node *node, const field *field, const trail *at,
                       void *record) {
    return value_read_at(reading, node, field->type, at, (char *)record + field->offset);
}

const names *splice_keys(void) {
    static const char *const keys[] = {[SPLICE_REMOVE] = "remove", [SPLICE_APPEND] = "append"};
    static const names set = {.at = (const char **)keys, .count = COUNT_OF(keys)};
    return &set;
}

static bool has_name(const names *set, const char *name) {
    return names_find(set, name) != NOT_FOUND || names_find_loosely(set, name) != NOT_FOUND;
}

bool is_splice(const json_node *node, const type *list) {
    if (json_type_of(node) != JSON_OBJECT) return false;
    const type *element = list->element;
    while (element->element) element = element->element;
    if (element->tag != TYPE_RECORD && element->tag != TYPE_JSON) return true;

    bool splices = false, has_keys = false;
    JSON_EACH (member, node) {
        const char *key = json_key_of(member);
        if (is_comment_key(key)) continue;
        bool is_splice_key = has_name(splice_keys(), key);
        if (element->tag == TYPE_JSON ? !is_splice_key : has_name(&element->names, key))
            return false;
        has_keys = true;
        splices |= is_splice_key;
    }
    if (has_keys) return splices;
    return element->tag == TYPE_RECORD || !node->child;
}

/* Whether a node is one element, standing in for the sequence: anything but a JSON array, or a
 * flat one where each element is itself an array. */
static bool is_lone_element(const json_node *node, const type *element) {
    if (json_type_of(node) != JSON_ARRAY) return true;
    return element->tag == TYPE_ARRAY && element->length > 1 && node->child &&
           json_type_of(node->child) != JSON_ARRAY;
}

static bool read_elements(reading *reading, const json_node *first, uint32_t count,
                          const type *element, const trail *at, char *items) {
    bool ok = true;
    const json_node *node = first;
    for (uint32_t i = 0; i < count; i++, node = node->next) {
        char *item = items + (size_t)i * element->size;
        memcpy(item, element->initial, element->size);
        ok &= value_read_at(reading, node, element, TRAIL_ITEM(at, i), item);
    }
    return ok;
}

static COLD bool wrong_length(reading *reading, const json_node *node, const type *array,
                              const trail *at) {
    if (json_type_of(node) == JSON_ARRAY)
        return reading_error(reading, reading_at(reading, node),
                             "%s: wanted an array of size %" PRIu32 ", found one of size %" PRIu32,
                             trail_spell(at).text, array->length, json_count(node));
    char wanted[48];
    snprintf(wanted, sizeof wanted, "an array of size %" PRIu32, array->length);
    return value_unwanted(reading, node, at, wanted);
}

static bool read_array(reading *reading, const json_node *node, const type *array, const trail *at,
                       void *value) {
    bool lone = json_type_of(node) != JSON_ARRAY;
    if ((lone ? 1 : json_count(node)) != array->length)
        return wrong_length(reading, node, array, at);
    return read_elements(reading, lone ? node : node->child, array->length, array->element, at,
                         value);
}

static bool read_list(reading *reading, const json_node *node, const type *list, const trail *at,
                      void *value) {
    if (json_type_of(node) == JSON_NULL)
        return reading_error(reading, reading_at(reading, node),
                             "%s: wanted a list, found null; an empty list is []",
                             trail_spell(at).text);
    if (is_splice(node, list)) return value_unwanted(reading, node, at, "a list");

    const type *element = list->element;
    bool lone = is_lone_element(node, element);
    uint32_t count = lone ? 1 : json_count(node);
    if (!list_fits(element, count))
        return reading_error(reading, reading_at(reading, node),
                             "%s: wanted at most %" PRIu32 " elements, found %" PRIu32,
                             trail_spell(at).text, list_limit(element), count);

    scratch memory;
    char *items = scratch_take(reading->context.heap, &memory, (size_t)count * element->size);
    bool ok = items && read_elements(reading, lone ? node : node->child, count, element, at, items);
    if (ok) {
        kin_list interned = intern_list(reading->context.interner, items, count, element->size);
        ok = interned.bits || count == 0;
        if (ok) store_u32(value, interned.bits);
    }
    scratch_free(reading->context.heap, &memory);
    return ok;
}

bool value_read_at(reading *reading, const json_node *node, const type *type, const trail *at,
                   void *value) {
    switch (type->tag) {
    case TYPE_RECORD: return fields_read(reading, node, type, at, read_field, value);
    case TYPE_ARRAY: return read_array(reading, node, type, at, value);
    case TYPE_LIST: return read_list(reading, node, type, at, value);
    default: return scalar_read(reading, node, type, at, value);
    }
}

bool value_read(reading *reading, const json_node *node, const type *type, const char *what,
                void *value) {
    return value_read_at(reading, node, type, TRAIL_START(what), value);
}
