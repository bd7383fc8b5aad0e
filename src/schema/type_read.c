/* The shape of a type: its tag, values, fields and element. Its other options are in
 * type_options.c. */
#include "schema/type_read.h"

#include <string.h>

typedef enum option {
    OPTION_TYPE,
    OPTION_OF,
    OPTION_SIZE,
    OPTION_VALUES,
    OPTION_FIELDS,
    OPTION_DEFAULT,
    OPTION_MIN,
    OPTION_MAX,
    OPTION_DOC,
    OPTIONS
} option;

static const char *const option_keys[OPTIONS] = {"type",    "of",  "size", "values", "fields",
                                                 "default", "min", "max",  "doc"};

#define ANY_TYPE UINT32_MAX
#define NUMBERS (TYPE_BIT(TYPE_F64 + 1) - TYPE_BIT(TYPE_I8))
#define SEQUENCES (TYPE_BIT(TYPE_ARRAY) | TYPE_BIT(TYPE_LIST))

/* The types that may have each option, and those that must. */
static const struct {
    uint32_t suits, needed_by;
} option_rules[OPTIONS] = {
    [OPTION_TYPE] = {ANY_TYPE, 0},
    [OPTION_OF] = {SEQUENCES | TYPE_BIT(TYPE_PROTO), SEQUENCES},
    [OPTION_SIZE] = {TYPE_BIT(TYPE_ARRAY), TYPE_BIT(TYPE_ARRAY)},
    [OPTION_VALUES] = {TYPE_BIT(TYPE_ENUM), TYPE_BIT(TYPE_ENUM)},
    [OPTION_FIELDS] = {TYPE_BIT(TYPE_RECORD), TYPE_BIT(TYPE_RECORD)},
    [OPTION_DEFAULT] = {ANY_TYPE, 0},
    [OPTION_MIN] = {NUMBERS, 0},
    [OPTION_MAX] = {NUMBERS, 0},
    [OPTION_DOC] = {ANY_TYPE, 0},
};

static type *type_read(type_reader *reader, const json_node *node);

static type *new_type(type_reader *reader, type_tag tag) {
    type *made = schema_new_type(reader->schema);
    if (made) type_init(made, tag);
    return made;
}

static type *stand_in(type_reader *reader) {
    return new_type(reader, TYPE_JSON);
}

static bool add_name(type_reader *reader, type *type, const char *name) {
    schema *schema = reader->schema;
    const char *copy = arena_string(schema->heap, &schema->arena, name);
    return copy && names_add(schema->heap, &type->names, copy);
}

/* ---- Enums ----------------------------------------------------------------------------------- */

/* The name of a value that `choice` can take on, or NULL, reported. */
static const char *read_enum_value(reading *reading, const type *choice, const json_node *node) {
    const char *name = reading_string(reading, node, "values");
    if (!name) return NULL;
    if (!*name || strlen(name) > KIN_MAX_ID)
        reading_check_id(reading, reading_at(reading, node), name, "enum value");
    else if (names_find(&choice->names, name) != NOT_FOUND)
        reading_error(reading, reading_at(reading, node), "duplicate enum value \"%s\"", name);
    else
        return name;
    return NULL;
}

static type *enum_read(type_reader *reader, const json_node *values) {
    reading *reading = reader->reading;
    type *choice = new_type(reader, TYPE_ENUM);
    if (!choice) return NULL;
    if (!reading_first(values))
        reading_error(reading, reading_at(reading, values), "an enum needs at least one value");

    READING_EACH (item, values) {
        if (choice->names.count == MAX_ENUM_VALUES) {
            reading_error(reading, reading_at(reading, item),
                          "too many enum values; the limit is %d", MAX_ENUM_VALUES);
            return stand_in(reader);
        }
        const char *name = read_enum_value(reading, choice, item);
        if (name && !add_name(reader, choice, name)) return NULL;
    }
    return choice->names.count ? choice : stand_in(reader);
}

/* ---- Records --------------------------------------------------------------------------------- */

bool check_path_step(reading *reading, position at, const char *name, const char *noun) {
    if (!reading_check_id(reading, at, name, noun)) return false;
    return !strpbrk(name, ".=[") ||
           reading_error(reading, at, "%s \"%s\": the name cannot contain '.', '=' or '['", noun,
                         name);
}

/* Whether a member of "fields" is one more field of `record`. */
static bool admit_field(type_reader *reader, const type *record, const json_node *member) {
    reading *reading = reader->reading;
    const char *name = json_key_of(member);
    if (is_comment_key(name)) return false;

    position at = reading_key_at(reading, member);
    if (names_find(&record->names, name) != NOT_FOUND)
        return reading_error(reading, at, "duplicate field \"%s\"", name);
    if (reader->field_count++ == KIN_MAX_FIELDS)
        reading_error(reading, at, "too many fields in one component; the limit is %d",
                      KIN_MAX_FIELDS);
    if (reader->field_count > KIN_MAX_FIELDS) return false;

    /* A field that is merely misnamed is kept, so that its uses bring no further errors. */
    return check_path_step(reading, at, name, "field") || strlen(name) <= KIN_MAX_ID;
}

static bool read_fields(type_reader *reader, type *record, const json_node *node, field *fields) {
    JSON_EACH (member, node) {
        if (!admit_field(reader, record, member)) continue;
        const char *name = json_key_of(member);
        size_t mark = subject_enter(&reader->subject, name, strlen(name));
        const type *part = type_read(reader, member);
        subject_leave(&reader->subject, mark);

        fields[record->names.count].type = part;
        if (!part || !add_name(reader, record, name)) return false;
    }
    return true;
}

/* Keeps the names of a record that is too large, with types that fit. */
static bool shrink_record(type_reader *reader, type *record, const json_node *node, field *fields) {
    reading_error(reader->reading, reading_at(reader->reading, node),
                  "the fields are too large together; the limit is %d bytes",
                  KIN_MAX_COMPONENT_SIZE);
    const type *any = stand_in(reader);
    if (!any) return false;
    for (uint32_t i = 0; i < record->names.count; i++) fields[i].type = any;
    return type_set_fields(record, fields);
}

type *record_read(type_reader *reader, const json_node *fields) {
    bool shapeless = fields && json_type_of(fields) != JSON_OBJECT;
    if (shapeless) {
        reading_unwanted(reader->reading, fields, "fields", "an object such as {\"hp\": \"i32\"}");
        fields = NULL;
    }
    schema *schema = reader->schema;
    uint32_t room = fields ? json_count(fields) : 0;
    if (room > KIN_MAX_FIELDS) room = KIN_MAX_FIELDS;
    field *parts = arena_new(schema->heap, &schema->arena, room, sizeof *parts);
    type *record = new_type(reader, TYPE_RECORD);

    if (!parts || !record || (fields && !read_fields(reader, record, fields, parts))) return NULL;
    if (!type_set_fields(record, parts) && !shrink_record(reader, record, fields, parts))
        return NULL;
    record->incomplete = shapeless || reader->field_count > KIN_MAX_FIELDS;
    return schema_new_default(schema, record) ? record : NULL;
}

/* ---- Arrays and lists ------------------------------------------------------------------------ */

/* An array's length; or 0, reported. */
static uint32_t read_length(reading *reading, const type *element, const json_node *size) {
    int64_t length;
    if (!reading_integer(reading, size, "size", 1, KIN_MAX_COMPONENT_SIZE, &length)) return 0;
    if (length * element->size <= KIN_MAX_COMPONENT_SIZE) return (uint32_t)length;
    reading_error(reading, reading_at(reading, size),
                  "%u elements of %u bytes are too large; the limit is %d bytes", (unsigned)length,
                  (unsigned)element->size, KIN_MAX_COMPONENT_SIZE);
    return 0;
}

/* An array if it has a `size`, and else a list. */
static type *sequence_read(type_reader *reader, const json_node *of, const json_node *size) {
    const type *element = type_read(reader, of);
    if (!element) return NULL;
    uint32_t length = size ? read_length(reader->reading, element, size) : 0;
    if (size && !length) return stand_in(reader);

    type *sequence = new_type(reader, size ? TYPE_ARRAY : TYPE_LIST);
    if (!sequence) return NULL;
    type_set_element(sequence, element, length);
    return !size || schema_new_default(reader->schema, sequence) ? sequence : NULL;
}

/* ---- Any type -------------------------------------------------------------------------------- */

/* Our name for a type that other languages call `name`, or NULL. */
static const char *translate_tag(const char *name) {
    static const struct {
        char foreign[8], ours[8];
    } words[] = {{"int", "i32"},    {"integer", "i32"},  {"float", "f32"},
                 {"double", "f64"}, {"number", "f64"},   {"string", "text"},
                 {"str", "text"},   {"boolean", "bool"}, {"object", "record"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(name, words[i].foreign) == 0) return words[i].ours;
    return NULL;
}

static uint32_t read_tag(reading *reading, const json_node *node) {
    const char *name = json_string_of(node);
    const char *ours = name ? translate_tag(name) : NULL;
    const names tags = type_tag_names();
    if (name && !ours) return reading_reference(reading, node, &tags, "type");
    if (ours)
        reading_error(reading, reading_at(reading, node),
                      "unknown type \"%s\"; did you mean \"%s\"?", name, ours);
    else
        reading_unwanted(reading, node, NULL, "the name of a type, such as \"i32\"");
    return NOT_FOUND;
}

/* Reports and clears the options that do not suit `tag`. False if one that it needs is absent,
 * which gets no message if `misspelt`. */
static bool check_options(reading *reading, const json_node *node, type_tag tag, bool misspelt,
                          const json_node *options[OPTIONS]) {
    bool complete = true;
    for (uint32_t i = 0; i < OPTIONS; i++) {
        if (options[i] && !(option_rules[i].suits & TYPE_BIT(tag))) {
            bool for_element = (SEQUENCES & TYPE_BIT(tag)) && i != OPTION_SIZE;
            reading_error(reading, reading_key_at(reading, options[i]),
                          "\"%s\" does not suit the type %s%s", option_keys[i], type_tag_name(tag),
                          for_element ? "; an element's options go inside \"of\"" : "");
            options[i] = NULL;
        } else if (!options[i] && (option_rules[i].needed_by & TYPE_BIT(tag))) {
            complete = false;
            if (!misspelt)
                reading_error(reading, reading_at(reading, node), "the type %s needs \"%s\"",
                              type_tag_name(tag), option_keys[i]);
        }
    }
    return complete;
}

static type *shape_read(type_reader *reader, const json_node *node, type_tag tag,
                        const json_node *const options[OPTIONS]) {
    if (tag == TYPE_ENUM) return enum_read(reader, options[OPTION_VALUES]);
    if (tag != TYPE_RECORD && !(SEQUENCES & TYPE_BIT(tag))) return new_type(reader, tag);
    if (reader->depth == KIN_MAX_TYPE_DEPTH) {
        reading_error(reader->reading, reading_at(reader->reading, node),
                      "records, arrays and lists are nested too deeply; the limit is %d",
                      KIN_MAX_TYPE_DEPTH);
        return stand_in(reader);
    }
    reader->depth++;
    type *made = tag == TYPE_RECORD
                     ? record_read(reader, options[OPTION_FIELDS])
                     : sequence_read(reader, options[OPTION_OF], options[OPTION_SIZE]);
    reader->depth--;
    return made;
}

static type *type_read(type_reader *reader, const json_node *node) {
    reading *reading = reader->reading;
    const json_node *options[OPTIONS] = {[OPTION_TYPE] = node};
    uint32_t errors = reading_errors(reading);
    if (json_type_of(node) == JSON_OBJECT)
        reading_keys(reading, node, "a type", option_keys, OPTIONS, options);
    bool misspelt = reading_errors(reading) != errors; /* such a key is likely the missing one */
    if (!options[OPTION_TYPE] && !misspelt)
        reading_error(reading, reading_at(reading, node),
                      "wanted a \"type\", such as \"i32\", found an object without one");
    uint32_t tag = options[OPTION_TYPE] ? read_tag(reading, options[OPTION_TYPE]) : NOT_FOUND;
    if (tag == NOT_FOUND || !check_options(reading, node, (type_tag)tag, misspelt, options))
        return stand_in(reader);

    type *made = shape_read(reader, node, (type_tag)tag, options);
    if (!made || (uint32_t)made->tag != tag) return made;
    bool done = type_read_doc(reader, made, options[OPTION_DOC]) &&
                type_read_bounds(reader, made, options[OPTION_MIN], options[OPTION_MAX]) &&
                (tag != TYPE_PROTO || type_read_ancestor(reader, made, options[OPTION_OF])) &&
                type_read_default(reader, made, options[OPTION_DEFAULT]);
    /* The bounds may be what is wrong, or may rule out the zero that stands in for a default. */
    if (type_is_number(made) && reading_errors(reading) != errors) made->min = made->max = NULL;
    return done ? made : NULL;
}
