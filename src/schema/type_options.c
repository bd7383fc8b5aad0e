/* The options that leave a type's layout alone: its doc, units, bounds, ancestor and default. A
 * faulty one is reported and left out. */
#include "schema/type_read.h"
#include "type/number.h"

#include <math.h>

static const char *keep_string(type_reader *reader, const char *string) {
    return string ? arena_string(reader->schema->heap, &reader->schema->arena, string) : NULL;
}

static void read_ancestor_option(type_reader *reader, type *type, const json_node *of) {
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
    type->ancestor = keep_string(reader, id);
}

static bool check_unit(reading *reading, const type *type, const json_node *member, double *size) {
    const char *name = json_key_of(member);
    position at = reading_key_at(reading, member);
    if (strchr(" \t+-.0123456789", *name) || strlen(name) > KIN_MAX_ID)
        return reading_error(reading, at,
                             "units: wanted a name that does not begin like a number, found \"%s\"",
                             name);
    if (names_find(&type->names, name) != NOT_FOUND)
        return reading_error(reading, at, "duplicate unit \"%s\"", name);
    return reading_real(reading, member, name, size) &&
           (*size > 0 || reading_unwanted(reading, member, name, "a number above 0"));
}

static void read_units(type_reader *reader, type *type, const json_node *units) {
    enum { MOST_UNITS = 256 };
    if (json_type_of(units) != JSON_OBJECT || json_count(units) > MOST_UNITS) {
        reading_unwanted(reader->reading, units, "units",
                         "an object of up to 256 units, such as {\"g\": 1, \"kg\": 1000}");
        return;
    }
    double *sizes =
        arena_new(reader->schema->heap, &reader->schema->arena, json_count(units), sizeof *sizes);
    JSON_EACH (member, units) {
        if (!sizes || is_comment_key(json_key_of(member))) continue;
        if (check_unit(reader->reading, type, member, &sizes[type->names.count]))
            schema_add_name(reader->schema, type, json_key_of(member));
        else
            type->incomplete = true;
    }
    if (type->names.count) type->units = sizes;
}

/* Parents are read after the schema, so descent is judged later, on the prototypes. */
static NOINLINE bool check_bounds(reading *reading, const json_node *node, const type *type,
                                  const void *value, const char *what) {
    value_context context = reading->context;
    context.descends = NULL;
    message why;
    return value_in_bounds(&context, type, value, what, &why) ||
           reading_error(reading, reading_at(reading, node), "%s", why.text);
}

/* Sets `*bound` if the node keeps to the bounds that the type has so far. */
static void read_bound(type_reader *reader, type *type, const json_node *node, const char *what,
                       const void **bound) {
    reading *reading = reader->reading;
    void *value =
        node ? arena_new(reader->schema->heap, &reader->schema->arena, 1, type->size) : NULL;
    if (!value || !value_read(reading, node, type, what, value)) return;
    if (isnan(load_number(type, value).real))
        reading_unwanted(reading, node, what, "a number");
    else if (check_bounds(reading, node, type, value, what))
        *bound = value;
}

NOINLINE void type_read_options(type_reader *reader, type *type) {
    reading *reading = reader->reading;
    const json_node *const *options = type_reader_visit(reader, type)->options;
    uint32_t errors = reading_errors(reading);
    bool open = false;
    if (options[KEY_DOC])
        type->doc = keep_string(reader, reading_string(reading, options[KEY_DOC], "doc"));
    if (options[KEY_REQUIRED])
        reading_bool(reading, options[KEY_REQUIRED], "required", &type->required);
    if (options[KEY_OPEN]) reading_bool(reading, options[KEY_OPEN], "open", &open);
    if (open && type->in_c) type->values_in_c = type->names.count;
    if (options[KEY_UNITS]) read_units(reader, type, options[KEY_UNITS]);
    if (type->tag == TYPE_PROTO && options[KEY_OF])
        read_ancestor_option(reader, type, options[KEY_OF]);

    /* Those of a named type give way, in either direction. */
    if (options[KEY_MIN]) type->min = NULL;
    if (options[KEY_MAX]) type->max = NULL;
    read_bound(reader, type, options[KEY_MIN], "min", &type->min);
    read_bound(reader, type, options[KEY_MAX], "max", &type->max);
    /* The bounds may be what is wrong, or may rule out the zero that stands in for a default. */
    if (reading_errors(reading) != errors) type->min = type->max = NULL;
}

/* ---- Defaults -------------------------------------------------------------------------------- */

/* Holds only what the node gives to the bounds: a field with a `min` and no default is one that
 * each prototype must set. */
static bool check_default(type_reader *reader, const json_node *node, const type *type,
                          const unsigned char *value) {
    if (type->tag != TYPE_RECORD)
        return check_bounds(reader->reading, node, type, value, "default");
    bool sound = true;
    JSON_EACH (member, node) {
        uint32_t number = names_find(&type->names, json_key_of(member));
        if (number == NOT_FOUND) number = names_find_loosely(&type->names, json_key_of(member));
        if (number == NOT_FOUND) continue;
        const char *name = type->names.at[number];
        size_t outer = subject_enter(&reader->subject, name, strlen(name));
        sound &= check_default(reader, member, type->fields[number].type,
                               value + type->fields[number].offset);
        subject_leave(&reader->subject, outer);
    }
    return sound;
}

static void imply_default(const type *type, void *value) {
    if (type->base)
        memcpy(value, type->base->initial, type->size);
    else
        type_implied_default(type, value);
}

/* Works a default out again, in silence, from those of other types. Returns whether it changed. */
static bool try_default(type_reader *reader, const type *type, void *value) {
    reading quiet = *reader->reading;
    const unfinished *notes = unfinished_of(reader, type);
    quiet.tree = notes->tree;
    quiet.muted = 1;
    imply_default(type, value);
    if (notes->options[KEY_DEFAULT] &&
        !value_read_at(&quiet, notes->options[KEY_DEFAULT], type, TRAIL_START(""), value))
        imply_default(type, value);
    bool changed = memcmp(notes->initial, value, type->size) != 0;
    memcpy(notes->initial, value, type->size);
    return changed;
}

static bool read_default(type_reader *reader, const type *type, const json_node *node,
                         void *value) {
    reading *reading = reader->reading;
    if (type->tag == TYPE_PROTO && reading->status == KIN_ERR_SCHEMA && json_string_of(node))
        return reading_unwanted(reading, node, "default", "null, as C comes before any prototype");
    reader->subject = subject_begin(reading, reading->subject);
    bool sound = value_read(reading, node, type, "default", value) &&
                 check_default(reader, node, type, value);
    subject_end(&reader->subject);
    return sound;
}

static NOINLINE void settle_default(type_reader *reader, type *type, bool endless, void *value) {
    reading *reading = reader->reading;
    const unfinished *notes = type_reader_visit(reader, type);
    const json_node *node = notes->options[KEY_DEFAULT];
    imply_default(type, value);
    if (node &&
        (!read_default(reader, type, node, value) ||
         (endless && memcmp(value, notes->initial, type->size) != 0 &&
          type_holds(type, TYPES_BOXED) &&
          !reading_error(reading, reading_at(reading, node),
                         "default: it holds a value with this same default, and so has no end")))) {
        imply_default(type, value);
        if (type_is(type, TYPES_NUMBER)) type->min = type->max = NULL;
    }
    memcpy(notes->initial, value, type->size);

    uint64_t size = 0;
    message why;
    /* A save writes a default in full, below all the levels of its declaration. */
    uint32_t spare = JSON_MAX_DEPTH - KIN_MAX_VALUE_DEPTH,
             depth = node && notes->level > spare ? notes->level - spare : 0;
    if (!value_charge(&reading->context, type, value, depth, TRAIL_START("default"), &size, &why)) {
        if (why.text[0]) reading_error(reading, reading_at(reading, notes->node), "%s", why.text);
        memset(notes->initial, 0, type->size);
    }
    type->default_depth = (uint8_t)value_depth(reading->context.interner, type, type->initial);
    type->expansion = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

static bool reserve_default(type_reader *reader, type *type) {
    reading *reading = reader->reading;
    unfinished *notes = type_reader_visit(reader, type);
    message why;
    if (budget_spend(reading->context.budget, type->size))
        return (type->initial = notes->initial =
                    arena_new(reader->schema->heap, &reader->schema->arena, 1, type->size));
    trail_over_budget(&why, TRAIL_START("default"), reading->context.budget);
    return reading_error(reading, reading_at(reading, notes->node), "%s", why.text);
}

/* The default of a list holds those of its elements, whose types may come later, or lead back to
 * it. So all are worked out in rounds, until none changes; and then once more aloud. */
bool types_read_defaults(type_reader *reader) {
    schema *schema = reader->schema;
    uint32_t largest = 0;
    bool changing = false, lenient = reader->reading->lenient;
    VEC_EACH (const uint32_t, number, &reader->order) {
        type *type = schema->types.at[*number];
        unfinished *notes = unfinished_of(reader, type);
        if (!reserve_default(reader, type)) return false;
        if (type->size > largest) largest = type->size;
        changing |= notes->options[KEY_DEFAULT] && type_holds(type, TYPES_BOXED);
    }
    void *value = heap_new(schema->heap, 1, largest);
    reader->reading->lenient = true;
    for (int round = 0; value && changing && round < KIN_MAX_TYPE_DEPTH + 2; round++) {
        changing = false;
        VEC_EACH (const uint32_t, number, &reader->order)
            changing |= try_default(reader, schema->types.at[*number], value);
    }
    for (uint32_t i = 0; value && i < reader->order.count; i++)
        settle_default(reader, schema->types.at[reader->order.at[i]], changing, value);
    reader->reading->lenient = lenient;
    heap_free(schema->heap, value);
    return !schema->heap->failed;
}
