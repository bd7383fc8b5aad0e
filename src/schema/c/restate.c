/* Nothing here checks for memory running out: the heap records that, and the caller looks. */
#include "schema/c/restate.h"

#include "schema/c/tables.h"
#include "schema/subject.h"
#include "type/snippet.h"

#include <string.h>

typedef struct restater {
    reading *reading;
    const kin_schema *tables;
    subject subject;
    buffer *json;
    uint32_t depth, field_count;
} restater;

static void put(restater *r, const char *text) {
    buffer_add_string(r->json, text);
}

/* For identifiers, which need no escapes. */
static void put_quoted(restater *r, c_word word) {
    put(r, "\"");
    buffer_add(r->json, word.bytes, word.size);
    put(r, "\"");
}

static void put_names(restater *r, const kin_member_ *members) {
    put(r, "[");
    for (const kin_member_ *row = members; row->text; row++) {
        if (row != members) put(r, ",");
        const char *name = strcmp(row->text, "kin_Name") == 0 ? "Name" : row->text;
        put_quoted(r, (c_word){name, strlen(name)});
    }
    put(r, "]");
}

/* ---- Options --------------------------------------------------------------------------------- */

/* Whether an option belongs to a container itself, and not to its element. */
static bool is_for_container(const char *key) {
    static const char *const keys[] = {"default", "doc", "required"};
    const names set = {.at = (const char **)keys, .count = COUNT_OF(keys)};
    return names_find(&set, key) != NOT_FOUND || names_find_loosely(&set, key) != NOT_FOUND;
}

static void put_option(restater *r, const json_reader *source, const json_node *option) {
    json_writer key;
    put(r, ",");
    json_start(&key, buffer_write, r->json, (json_style){0});
    json_string(&key, json_key_of(option));
    json_flush(&key);
    put(r, ":");
    json_text value = json_text_of(&source->tree, option);
    buffer_add(r->json, value.bytes, value.size);
}

typedef struct options {
    const json_node *object; /* NULL if there are none, or if they are not JSON */
    buffer text;             /* empty unless `parsed` is open */
    snippet parsed;
} options;

static void options_open(restater *r, options *o, const char *text) {
    heap *heap = r->json->heap;
    o->object = NULL;
    o->text = (buffer){.heap = heap};
    if (!*text || !buffer_printf(&o->text, "{%s}", text)) return;

    snippet_open(&o->parsed, heap, o->text.bytes, o->text.size, false);
    o->object = o->parsed.root;
    if (o->object) {
        JSON_EACH (option, o->object) {
            if (is_comment_key(json_key_of(option)))
                reading_error(r->reading, NOWHERE, "\"%s\" is not an option; use a C comment",
                              json_key_of(option));
        }
    } else if (!o->parsed.heap.failed) {
        message why = snippet_error(&o->parsed);
        reading_error(r->reading, NOWHERE, "the options %s are %s", o->text.bytes, why.text);
    }
}

static void options_close(options *o) {
    if (o->text.size) snippet_close(&o->parsed);
    buffer_free(&o->text);
}

typedef enum selection { ALL_OPTIONS, ELEMENT_OPTIONS, CONTAINER_OPTIONS } selection;

static void put_options(restater *r, const options *o, selection which) {
    if (!o || !o->object) return;
    JSON_EACH (option, o->object) {
        if (which == ALL_OPTIONS ||
            is_for_container(json_key_of(option)) == (which == CONTAINER_OPTIONS))
            put_option(r, &o->parsed.json, option);
    }
}

/* ---- Types ----------------------------------------------------------------------------------- */

static void put_fields(restater *r, const kin_member_ *members);

/* Leaves the object open for options. The $ rules out a type of the game's with that name. */
static void begin_type(restater *r, type_tag tag) {
    buffer_printf(r->json, "{\"type\":\"$%s\"", type_tag_name(tag));
}

/* One whose name is taken by a built-in type gets an underscore. */
void c_type_name(c_word word, buffer *name) {
    const names tags = type_tag_names();
    size_t start = name->size;
    if (buffer_add(name, word.bytes, word.size) &&
        names_find(&tags, name->bytes + start) <= TYPE_LIST)
        buffer_add_string(name, "_");
}

static void put_base(restater *r, const c_type *base, const options *o, selection which) {
    if (base->source == C_NAMED) {
        put(r, "{\"type\":\"");
        c_type_name(base->name, r->json);
        put(r, "\"");
    } else {
        begin_type(r, base->tag);
    }
    if (base->source == C_COMPONENT) {
        put(r, ",\"fields\":");
        put_fields(r, base->members);
    }
    put_options(r, o, which);
    put(r, "}");
}

static bool check_enum_size(restater *r, c_word name, const char *suffix, size_t size) {
    return size == sizeof(uint32_t) ||
           reading_error(r->reading, NOWHERE,
                         "wanted enum %.*s%s to take 4 bytes, found %zu; compile without "
                         "-fshort-enums",
                         (int)name.size, name.bytes, suffix, size);
}

static bool check_base(restater *r, const c_type *base) {
    if (base->source == C_UNKNOWN)
        return reading_error(r->reading, NOWHERE,
                             "wanted a built-in type, or one that KIN_DEFINE lists; found %.*s",
                             (int)base->name.size, base->name.bytes);
    return base->tag != TYPE_ENUM || check_enum_size(r, base->name, "", base->size);
}

static void put_type(restater *r, const c_field *field, size_t size) {
    bool keyed = field->container == TYPE_MAP;
    if ((keyed && !check_base(r, &field->key)) || !check_base(r, &field->base)) {
        put(r, "\"json\"");
        return;
    }
    options o;
    options_open(r, &o, field->options);
    if (field->container == TYPE_TAGS) {
        put_base(r, &field->base, &o, ALL_OPTIONS);
    } else {
        begin_type(r, field->container);
        if (keyed) put(r, ",\"key\":");
        if (keyed) put_base(r, &field->key, NULL, ALL_OPTIONS);
        put(r, ",\"of\":");
        put_base(r, &field->base, &o, ELEMENT_OPTIONS);
        if (field->container == TYPE_ARRAY)
            buffer_printf(r->json, ",\"size\":%zu", size / field->base.size);
        put_options(r, &o, CONTAINER_OPTIONS);
        put(r, "}");
    }
    options_close(&o);
}

/* A component can hold a list of itself. So this stops just past the limits, for the reader to
 * report. */
static void put_fields(restater *r, const kin_member_ *members) {
    put(r, "{");
    r->depth++;
    for (const kin_member_ *row = members; row->text; row++) {
        if (r->depth > KIN_MAX_TYPE_DEPTH + 1 || r->field_count++ > KIN_MAX_FIELDS) break;
        c_field field = c_field_of(r->tables, row);
        size_t mark = subject_enter(&r->subject, field.name.bytes, field.name.size);
        if (field.name.bytes[0] == '$')
            reading_error(r->reading, NOWHERE, "a name cannot begin with $");
        if (row != members) put(r, ",");
        put_quoted(r, field.name);
        put(r, ":");
        put_type(r, &field, row->size);
        subject_leave(&r->subject, mark);
    }
    r->depth--;
    put(r, "}");
}

static void put_cases(restater *r, const kin_declaration_ *variant) {
    check_enum_size(r, c_declared_in(variant).name, "_case", variant->members()->size);
    put(r, "{");
    for (const kin_declaration_ *row = variant + 1; row->sort == KIN_CASE_; row++) {
        c_word name = {row->text, strlen(row->text)};
        size_t mark = subject_enter(&r->subject, name.bytes, name.size);
        if (row != variant + 1) put(r, ",");
        put_quoted(r, name);
        put(r, ":");
        r->field_count = 0;
        put_fields(r, row->members());
        subject_leave(&r->subject, mark);
    }
    put(r, "}");
}

/* A component, an enum, a record or a variant. */
static void put_shaped(restater *r, const kin_declaration_ *row, c_declared declared) {
    options o;
    options_open(r, &o, declared.arguments);
    if (row->sort == KIN_COMPONENT_) {
        put(r, "{");
    } else {
        begin_type(r, declared.tag);
        put(r, ",");
    }
    if (declared.tag == TYPE_ENUM) {
        put(r, "\"values\":");
        put_names(r, row->members());
    } else if (declared.tag == TYPE_VARIANT) {
        put(r, "\"cases\":");
        put_cases(r, row);
    } else {
        put(r, "\"fields\":");
        put_fields(r, row->members());
    }
    put_options(r, &o, ALL_OPTIONS);
    put(r, "}");
    options_close(&o);
}

void c_restate(reading *reading, const kin_schema *tables, const kin_declaration_ *row,
               const char *name, buffer *json) {
    restater r = {.reading = reading, .tables = tables, .json = json};
    r.subject = subject_begin(reading, name);
    c_declared declared = c_declared_in(row);
    if (row->sort == KIN_KIND_) {
        put(&r, "{\"requires\":");
        put_names(&r, row->members());
        put(&r, "}");
    } else if (declared.tag == TYPE_TAGS || TYPE_BIT(declared.tag) & TYPES_BOXED) {
        c_field field = c_declared_as_field(tables, declared);
        put_type(&r, &field, c_size_of(row->members()));
    } else {
        put_shaped(&r, row, declared);
    }
    subject_end(&r.subject);
}
