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
        put_quoted(r, (c_word){row->text, strlen(row->text)});
    }
    put(r, "]");
}

/* ---- Options --------------------------------------------------------------------------------- */

/* Whether an option belongs to an array or a list itself, and not to its element. */
static bool is_for_sequence(const char *key) {
    static const char *const keys[] = {"default", "doc"};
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

typedef enum selection { ALL_OPTIONS, ELEMENT_OPTIONS, SEQUENCE_OPTIONS } selection;

static void put_options(restater *r, const options *o, selection which) {
    if (!o->object) return;
    JSON_EACH (option, o->object) {
        if (which == ALL_OPTIONS ||
            is_for_sequence(json_key_of(option)) == (which == SEQUENCE_OPTIONS))
            put_option(r, &o->parsed.json, option);
    }
}

/* ---- Types ----------------------------------------------------------------------------------- */

static void put_fields(restater *r, const kin_member_ *members);

/* Leaves the object open for options. */
static void begin_type(restater *r, type_tag tag) {
    buffer_printf(r->json, "{\"type\":\"%s\"", type_tag_name(tag));
}

/* One whose name is taken by a built-in type gets an underscore. */
void c_type_name(c_word word, buffer *name) {
    const names tags = type_tag_names();
    size_t start = name->size;
    if (buffer_add(name, word.bytes, word.size) &&
        names_find(&tags, name->bytes + start) <= TYPE_LIST)
        buffer_add_string(name, "_");
}

static void put_base(restater *r, const c_field *field, const options *o, selection which) {
    if (field->base_named) {
        put(r, "{\"type\":\"");
        c_type_name(field->base_name, r->json);
        put(r, "\"");
    } else {
        begin_type(r, field->base_tag);
    }
    if (field->base_tag == TYPE_RECORD && !field->base_named) {
        put(r, ",");
        put_fields(r, field->base_members);
    }
    put_options(r, o, which);
    put(r, "}");
}

static bool check_base(restater *r, const c_field *field) {
    int size = (int)field->base_name.size;
    if (!field->base_known)
        return reading_error(r->reading, NOWHERE,
                             "wanted a plain type, or an enum or a record that KIN_DEFINE lists; "
                             "found %.*s",
                             size, field->base_name.bytes);
    if (field->base_tag == TYPE_ENUM && field->base_size != sizeof(uint32_t))
        return reading_error(r->reading, NOWHERE,
                             "wanted enum %.*s to take 4 bytes, found %zu; compile without "
                             "-fshort-enums",
                             size, field->base_name.bytes, field->base_size);
    return true;
}

static void put_type(restater *r, const c_field *field, size_t size) {
    if (!check_base(r, field)) {
        put(r, "\"json\"");
        return;
    }
    options o;
    options_open(r, &o, field->options);
    if (field->tag == TYPE_ARRAY || field->tag == TYPE_LIST) {
        begin_type(r, field->tag);
        put(r, ",\"of\":");
        put_base(r, field, &o, ELEMENT_OPTIONS);
        if (field->tag == TYPE_ARRAY)
            buffer_printf(r->json, ",\"size\":%zu", size / field->base_size);
        put_options(r, &o, SEQUENCE_OPTIONS);
        put(r, "}");
    } else {
        put_base(r, field, &o, ALL_OPTIONS);
    }
    options_close(&o);
}

/* A component can hold a list of itself. So this stops just past the limits, for the reader to
 * report. */
static void put_fields(restater *r, const kin_member_ *members) {
    put(r, "\"fields\":{");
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

void c_restate(reading *reading, const kin_schema *tables, const kin_declaration_ *declaration,
               const char *name, buffer *json) {
    restater r = {.reading = reading, .tables = tables, .json = json};
    r.subject = subject_begin(reading, name);
    put(&r, "{");
    if (declaration->sort == KIN_KIND_) {
        put(&r, "\"requires\":");
        put_names(&r, declaration->members());
    } else if (declaration->sort == KIN_ENUM_) {
        put(&r, "\"type\":\"enum\",\"values\":");
        put_names(&r, declaration->members());
    } else {
        if (declaration->sort == KIN_RECORD_) put(&r, "\"type\":\"record\",");
        const char *text = declaration->text;
        c_next_argument(&text);
        options o;
        options_open(&r, &o, text);
        put_fields(&r, declaration->members());
        put_options(&r, &o, ALL_OPTIONS);
        options_close(&o);
    }
    put(&r, "}");
    subject_end(&r.subject);
}
