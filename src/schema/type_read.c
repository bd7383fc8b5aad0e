/* The shape of a type: its tag, values, fields, cases and element. */
#include "schema/type_read.h"

static const char *const type_keys[TYPE_KEYS] = {"of",   "size",  "values",  "fields", "min",
                                                 "max",  "units", "key",     "cases",  "tag",
                                                 "open", "type",  "default", "doc",    "required"};

type *type_reader_add(type_reader *reader, type_tag tag, const json_node *node) {
    heap *heap = reader->schema->heap;
    unfinished *notes = arena_new(heap, &reader->arena, 1, sizeof *notes);
    if (!notes || !vec_reserve(heap, &reader->unfinished, 1)) return NULL;
    *notes = (unfinished){
        reading_tree(reader->reading), node, .level = reader->level,
        .subject = arena_string(heap, &reader->arena,
                                reader->reading->subject ? reader->reading->subject : "")};
    type *made = notes->subject ? schema_new_type(reader->schema, tag) : NULL;
    if (made) reader->unfinished.at[reader->unfinished.count++] = notes;
    return made;
}

bool type_stand_in(type_reader *reader, type *type) {
    schema_reset_type(reader->schema, type, TYPE_JSON);
    type->incomplete = true;
    memset(notes_of(reader, type)->options, 0, sizeof notes_of(reader, type)->options);
    return true;
}

/* A named type with no options is that type itself. */
static const type *type_read(type_reader *reader, const json_node *node) {
    const type *named =
        json_string_of(node) ? schema_find_type(reader->schema, json_string_of(node)) : NULL;
    if (named) return named;
    type *made = type_reader_add(reader, TYPE_JSON, node);
    return made && type_read_into(reader, node, made) ? made : NULL;
}

/* Whether a patch may give a type one more name. */
static bool admit_name(type_reader *reader, const type *type, position at, const char *name) {
    if (unfinished_of(reader, type) || type->values_in_c) return true;
    return reading_error(reader->reading, at, "cannot add \"%s\": this is declared in C%s", name,
                         type->tag == TYPE_ENUM ? ", and not as \"open\"" : "");
}

/* ---- Enums ----------------------------------------------------------------------------------- */

static bool has_space_for_name(reading *reading, const type *type, position at,
                               const char *plural) {
    return type->names.count < MAX_TYPE_NAMES ||
           reading_error(reading, at, "too many %s; the limit is %d", plural, MAX_TYPE_NAMES);
}

bool type_read_values(type_reader *reader, type *choice, const json_node *values, bool patch) {
    reading *reading = reader->reading;
    READING_EACH (item, values) {
        const char *name = reading_string(reading, item, "values");
        position at = reading_at(reading, item);
        if (!name) continue;
        if (!*name || strlen(name) > KIN_MAX_ID) {
            reading_check_id(reading, at, name, "enum value");
        } else if (names_find(&choice->names, name) != NOT_FOUND) {
            if (!patch) reading_error(reading, at, "duplicate enum value \"%s\"", name);
        } else if (!has_space_for_name(reading, choice, at, "enum values")) {
            choice->incomplete = true;
            break;
        } else if (admit_name(reader, choice, at, name) &&
                   !schema_add_name(reader->schema, choice, name)) {
            return false;
        }
    }
    return true;
}

/* ---- Records and variants -------------------------------------------------------------------- */

bool check_path_step(reading *reading, position at, const char *name, const char *noun) {
    if (!reading_check_id(reading, at, name, noun)) return false;
    return !strpbrk(name, ".=[") ||
           reading_error(reading, at, "%s \"%s\": the name cannot contain '.', '=' or '['", noun,
                         name);
}

/* Whether a member of "fields" is one more field of `record`. */
static bool admit_field(type_reader *reader, type *record, const json_node *member,
                        const char *tag_key) {
    reading *reading = reader->reading;
    const char *name = json_key_of(member);
    position at = reading_key_at(reading, member);
    if (names_find(&record->names, name) != NOT_FOUND)
        return reading_error(reading, at, "duplicate field \"%s\"", name);
    if (tag_key && strcmp(name, tag_key) == 0)
        return reading_error(reading, at,
                             "a field cannot be called \"%s\", which names the case; rename it, or "
                             "give another \"tag\"",
                             name);
    if (!admit_name(reader, record, at, name)) return false;
    if (reader->field_count++ == KIN_MAX_FIELDS)
        reading_error(reading, at, "too many fields in one component; the limit is %d",
                      KIN_MAX_FIELDS);
    if (reader->field_count > KIN_MAX_FIELDS) {
        record->incomplete = true;
        return false;
    }
    /* A field that is merely misnamed is kept, so that its uses bring no further errors. */
    return check_path_step(reading, at, name, "field") || strlen(name) <= KIN_MAX_ID;
}

/* It is read into a type of its own, whose declaration a difference can then be reported at. */
static bool repeat_field(type_reader *reader, const type *first, const json_node *member) {
    uint32_t field_count = reader->field_count, errors = reading_errors(reader->reading);
    type *again = type_reader_add(reader, TYPE_JSON, member);
    reader->field_count = 0;
    bool ok = again && type_read_into(reader, member, again);
    reader->field_count = field_count;
    return ok && (reading_errors(reader->reading) != errors ||
                  vec_push(reader->schema->heap, &reader->repeated,
                           (repeated_type){first, again, .where = "as first declared"}));
}

bool type_read_fields(type_reader *reader, type *record, const json_node *fields,
                      const char *tag_key, bool patch) {
    if (json_type_of(fields) != JSON_OBJECT) {
        reading_unwanted(reader->reading, fields, "fields", "an object such as {\"hp\": \"i32\"}");
        return record->incomplete = true;
    }
    bool ok = true;
    for (const json_node *member = fields->child; ok && member; member = member->next) {
        const char *name = json_key_of(member);
        uint32_t known = patch ? names_find(&record->names, name) : NOT_FOUND;
        if (is_comment_key(name) ||
            (known == NOT_FOUND && !admit_field(reader, record, member, tag_key)))
            continue;
        size_t outer = subject_enter(&reader->subject, name, strlen(name));
        if (known != NOT_FOUND) {
            ok = repeat_field(reader, record->fields[known].type, member);
        } else {
            const type *of = type_read(reader, member);
            ok = of && schema_add_field(reader->schema, record, of) &&
                 schema_add_name(reader->schema, record, name);
        }
        subject_leave(&reader->subject, outer);
    }
    return ok;
}

static type *add_case(type_reader *reader, type *variant, const json_node *member) {
    type *record = type_reader_add(reader, TYPE_RECORD, member);
    if (!record || !schema_add_field(reader->schema, variant, record) ||
        !schema_add_name(reader->schema, variant, json_key_of(member)))
        return NULL;
    record->case_name = variant->names.at[variant->names.count - 1];
    return record;
}

/* Each case has KIN_MAX_FIELDS to itself. */
bool type_read_cases(type_reader *reader, type *variant, const json_node *cases, bool patch) {
    reading *reading = reader->reading;
    if (json_type_of(cases) != JSON_OBJECT) {
        reading_unwanted(reading, cases, "cases",
                         "an object such as {\"heal\": {\"amount\": \"i32\"}}");
        return true;
    }
    uint32_t field_count = reader->field_count;
    bool ok = true;
    for (const json_node *member = cases->child; ok && member; member = member->next) {
        const char *name = json_key_of(member);
        position at = reading_key_at(reading, member);
        uint32_t known = names_find(&variant->names, name);
        if (is_comment_key(name)) continue;
        if (known != NOT_FOUND && !patch) {
            reading_error(reading, at, "duplicate case \"%s\"", name);
            continue;
        }
        if (known == NOT_FOUND && !(reading_check_id(reading, at, name, "case") &&
                                    admit_name(reader, variant, at, name) &&
                                    has_space_for_name(reading, variant, at, "cases")))
            continue;
        size_t outer = subject_enter(&reader->subject, name, strlen(name));
        type *record = known == NOT_FOUND
                           ? add_case(reader, variant, member)
                           : reader->schema->types.at[variant->fields[known].type->number];
        reader->field_count = record ? record->field_count : 0;
        ok = record &&
             type_read_fields(reader, record, member, variant->tag_key, known != NOT_FOUND);
        subject_leave(&reader->subject, outer);
    }
    reader->field_count = field_count;
    return ok;
}

static bool read_variant_shape(type_reader *reader, type *variant,
                               const json_node *const *options) {
    reading *reading = reader->reading;
    const char *tag = options[KEY_TAG] ? reading_string(reading, options[KEY_TAG], "tag") : NULL;
    if (tag && !reading_check_id(reading, reading_at(reading, options[KEY_TAG]), tag, "tag"))
        tag = NULL;
    variant->tag_key =
        arena_string(reader->schema->heap, &reader->schema->arena, tag ? tag : "type");
    return variant->tag_key && type_read_cases(reader, variant, options[KEY_CASES], false);
}

/* ---- Any type -------------------------------------------------------------------------------- */

static bool read_rows_shape(type_reader *reader, type *type, const json_node *const *options) {
    if (type->tag == TYPE_MAP) {
        const struct type *key = options[KEY_KEY]
                                     ? type_read(reader, options[KEY_KEY])
                                     : type_reader_add(reader, TYPE_TEXT, options[KEY_OF]);
        if (!key || !schema_add_field(reader->schema, type, key)) return false;
    }
    const struct type *element = type_read(reader, options[KEY_OF]);
    if (!element || !schema_add_field(reader->schema, type, element)) return false;
    int64_t length = 0;
    if (options[KEY_SIZE] && !reading_integer(reader->reading, options[KEY_SIZE], "size", 1,
                                              KIN_MAX_COMPONENT_SIZE, &length))
        return type_stand_in(reader, type);
    type->length = (uint32_t)length;
    return true;
}

static bool read_shape(type_reader *reader, const json_node *node, type *type,
                       const json_node *const *options) {
    reading *reading = reader->reading;
    if (type->tag != TYPE_ENUM && !type->ops->children) return true;
    if (type->ops->children && reader->depth == KIN_MAX_TYPE_DEPTH) {
        reading_error(reading, reading_at(reading, node),
                      "records, arrays and lists are nested too deeply; the limit is %d",
                      KIN_MAX_TYPE_DEPTH);
        return type_stand_in(reader, type);
    }
    uint32_t errors = reading_errors(reading);
    uint32_t level = reader->level;
    reader->level += declaration_levels(type->tag);
    reader->depth++;
    bool ok = type->tag == TYPE_ENUM ? type_read_values(reader, type, options[KEY_VALUES], false)
              : type->tag == TYPE_RECORD
                  ? type_read_fields(reader, type, options[KEY_FIELDS], NULL, false)
              : type->tag == TYPE_VARIANT ? read_variant_shape(reader, type, options)
                                          : read_rows_shape(reader, type, options);
    reader->depth--;
    reader->level = level;
    if (!ok || !type_is(type, TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_VARIANT)) || type->names.count)
        return ok;
    if (reading_errors(reading) == errors)
        reading_error(reading,
                      reading_at(reading, options[type->tag == TYPE_ENUM ? KEY_VALUES : KEY_CASES]),
                      type->tag == TYPE_ENUM ? "an enum needs at least one value"
                                             : "a variant needs at least one case");
    return type_stand_in(reader, type);
}

/* Our name for a type that other languages call `name`, or NULL. */
static const char *translate_tag(const char *name) {
    static const struct {
        char foreign[8], ours[9];
    } words[] = {{"int", "i32"},    {"integer", "i32"},   {"float", "f32"},
                 {"double", "f64"}, {"number", "f64"},    {"string", "text"},
                 {"str", "text"},   {"boolean", "bool"},  {"object", "record"},
                 {"dict", "map"},   {"union", "variant"}, {"option", "optional"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(name, words[i].foreign) == 0) return words[i].ours;
    return NULL;
}

/* Makes `type` the one that a name stands for; false, reported, if there is none. A $ before the
 * name of a built-in type says that it is meant, and not the game's own of that name. */
static NOINLINE bool read_type_name(type_reader *reader, const json_node *node, type *type) {
    reading *reading = reader->reading;
    const char *name = json_string_of(node);
    if (!name) return reading_unwanted(reading, node, NULL, "the name of a type, such as \"i32\"");
    const names tags = type_tag_names(), *named = &reader->schema->type_names;
    position at = reading_at(reading, node);
    uint32_t tag = names_find(&tags, name + (*name == '$')), number = names_find(named, name);
    if (tag == NOT_FOUND && number == NOT_FOUND) {
        if (names_find_loosely(named, name) != NOT_FOUND) {
            number = reading_name(reading, at, name, named, "type");
        } else if (names_find_loosely(&tags, name) != NOT_FOUND) {
            tag = reading_name(reading, at, name, &tags, "type");
        } else if (translate_tag(name)) {
            return reading_error(reading, at, "unknown type \"%s\"; did you mean \"%s\"?", name,
                                 translate_tag(name));
        } else {
            return !reading_excuses(reading, NULL, name) &&
                   reading_error(reading, at, "unknown type \"%s\"%s", name,
                                 report_hint(reading->report, name, &tags, named).text);
        }
    }
    schema_reset_type(reader->schema, type, number == NOT_FOUND ? (type_tag)tag : TYPE_JSON);
    if (number != NOT_FOUND) type->base = reader->schema->named_types.at[number];
    return true;
}

void type_check_options(reading *reading, const type *type, unsigned suitable,
                        const json_node *options[TYPE_KEYS]) {
    for (uint32_t key = 0; key < KEY_TYPE; key++) {
        if (!options[key] || suitable >> key & 1) continue;
        bool for_element = !type->base && type->ops->needed_options & OPTION_OF && key != KEY_SIZE;
        reading_error(reading, reading_key_at(reading, options[key]),
                      "\"%s\" does not suit the type %s%s", type_keys[key],
                      type->base ? type->base->name : type_tag_name(type->tag),
                      for_element ? "; an element's options go inside \"of\"" : "");
        options[key] = NULL;
    }
}

/* A key that is misspelt is likely the missing one, which then gets no message. */
static NOINLINE bool read_type_keys(type_reader *reader, const json_node *node, type *type,
                                    const json_node **options) {
    reading *reading = reader->reading;
    uint32_t errors = reading_errors(reading);
    options[KEY_TYPE] = node;
    if (json_type_of(node) == JSON_OBJECT)
        reading_keys(reading, node, "a type", type_keys, TYPE_KEYS, options);
    bool misspelt = reading_errors(reading) != errors, complete = true;
    if (!options[KEY_TYPE])
        return !misspelt &&
               reading_error(reading, reading_at(reading, node),
                             "wanted a \"type\", such as \"i32\", found an object without one");
    if (!read_type_name(reader, options[KEY_TYPE], type)) return false;
    if (type->base) return true;

    type_check_options(reading, type, type->ops->options, options);
    for (uint32_t key = 0; key < KEY_TYPE; key++) {
        if (options[key] || !(type->ops->needed_options >> key & 1)) continue;
        complete = false;
        if (!misspelt)
            reading_error(reading, reading_at(reading, node), "the type %s needs \"%s\"",
                          type_tag_name(type->tag), type_keys[key]);
    }
    return complete;
}

bool type_read_into(type_reader *reader, const json_node *node, type *type) {
    const json_node **options = notes_of(reader, type)->options;
    if (!read_type_keys(reader, node, type, options)) return type_stand_in(reader, type);
    return type->base || read_shape(reader, node, type, options);
}
