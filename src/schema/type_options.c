/* The options that leave a type's layout alone: its doc, bounds, ancestor and default. A faulty one
 * is reported and left out. */
#include "schema/type_read.h"

#include <math.h>
#include <string.h>

static const char *keep_string(type_reader *reader, const char *string) {
    return arena_string(reader->schema->heap, &reader->schema->arena, string);
}

static void *copy_default(type_reader *reader, const type *type) {
    return arena_copy(reader->schema->heap, &reader->schema->arena, type->initial, 1, type->size);
}

bool type_read_doc(type_reader *reader, type *type, const json_node *doc) {
    const char *text = doc ? reading_string(reader->reading, doc, "doc") : NULL;
    if (!text) return true;
    type->doc = keep_string(reader, text);
    return type->doc != NULL;
}

bool type_read_ancestor(type_reader *reader, type *type, const json_node *of) {
    if (!of) return true;
    reading *reading = reader->reading;
    const char *id = NULL;
    if (reading->status == KIN_ERR_DATA) {
        const names *known = reading->context.prototypes;
        uint32_t number = reading_reference(reading, of, known, "prototype");
        if (number != NOT_FOUND) id = known->at[number];
    } else {
        /* C is read before any prototype exists, and a save need not have this one. */
        id = reading_string(reading, of, "of");
        if (id && !reading_check_id(reading, reading_at(reading, of), id, "prototype")) id = NULL;
    }
    if (!id) return true;
    type->ancestor = keep_string(reader, id);
    type->bounded = true;
    return type->ancestor != NULL;
}

/* ---- Bounds ---------------------------------------------------------------------------------- */

static bool always_descends(const void *user, kin_proto proto, const char *ancestor) {
    (void)user, (void)proto, (void)ancestor;
    return true;
}

/* Parents are read after the schema, so descent is judged later, on the prototypes. */
static bool check_bounds(reading *reading, const json_node *node, const type *type,
                         const void *value, const char *what) {
    value_context context = reading->context;
    context.descends = always_descends;
    message message;
    return value_in_bounds(&context, type, value, what, &message) ||
           reading_error(reading, reading_at(reading, node), "%s", message.text);
}

static bool is_nan(const type *type, const void *value) {
    if (type->tag == TYPE_F32) return isnan(*(const float *)value);
    return type->tag == TYPE_F64 && isnan(*(const double *)value);
}

/* Sets `*bound` if the node keeps to the bounds that the type has so far. */
static bool read_bound(type_reader *reader, type *type, const json_node *node, const char *what,
                       const void **bound) {
    if (!node) return true;
    reading *reading = reader->reading;
    void *value = copy_default(reader, type);
    if (!value) return false;
    if (!value_read(reading, node, type, what, value)) return true;
    if (is_nan(type, value)) {
        reading_unwanted(reading, node, what, "a number");
    } else if (check_bounds(reading, node, type, value, what)) {
        *bound = value;
        type->bounded = true;
    }
    return true;
}

bool type_read_bounds(type_reader *reader, type *type, const json_node *min, const json_node *max) {
    return read_bound(reader, type, min, "min", &type->min) &&
           read_bound(reader, type, max, "max", &type->max);
}

/* ---- Defaults -------------------------------------------------------------------------------- */

/* Holds only what the node gives to the bounds: a field with a `min` and no default is one that
 * each prototype must set. */
static bool check_default(type_reader *reader, const json_node *node, const type *type,
                          const unsigned char *value) {
    if (type->tag != TYPE_RECORD || json_type_of(node) != JSON_OBJECT)
        return check_bounds(reader->reading, node, type, value, "default");

    bool sound = true;
    JSON_EACH (member, node) {
        uint32_t number = names_find(&type->names, json_key_of(member));
        if (number == NOT_FOUND) number = names_find_loosely(&type->names, json_key_of(member));
        if (number == NOT_FOUND) continue;
        const field *part = &type->fields[number];
        const char *name = type->names.at[number];
        size_t mark = subject_enter(&reader->subject, name, strlen(name));
        sound &= check_default(reader, member, part->type, value + part->offset);
        subject_leave(&reader->subject, mark);
    }
    return sound;
}

bool type_read_default(type_reader *reader, type *type, const json_node *value) {
    if (!value) return true;
    reading *reading = reader->reading;
    if (type->tag == TYPE_PROTO && reading->status == KIN_ERR_SCHEMA && json_string_of(value)) {
        reading_unwanted(reading, value, "default", "null, as C comes before any prototype");
        return true;
    }
    void *initial = copy_default(reader, type);
    if (!initial) return false;
    if (value_read(reading, value, type, "default", initial) &&
        check_default(reader, value, type, initial))
        type->initial = initial;
    return !reader->schema->heap->failed;
}
