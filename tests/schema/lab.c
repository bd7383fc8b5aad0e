#include "lab.h"

#include "schema/declare.h"

#include <stdio.h>
#include <string.h>

laboratory lab;

/* The bench's own memory is apart from what a test counts and fails. */
static heap own_heap;
static report own_report;
static buffer source, result;
static input source_input;
static json_reader reader;
static bool reader_is_open;

static const char *ids[] = {NULL, "ammo", "arrow", "orc", "42"};
static const names prototypes = {.at = ids, .count = COUNT_OF(ids)};

static bool descends(const void *user, kin_proto proto, const char *ancestor) {
    (void)user;
    return proto.bits == LAB_ARROW && strcmp(ancestor, "ammo") == 0;
}

static kin_entity find_entity(void *user, uint64_t uid) {
    (void)user;
    return (kin_entity){uid == 17 ? uid << KIN_SLOT_BITS_ | 3 : 0};
}

void lab_setup(void) {
    memset(&lab, 0, sizeof lab);
    own_heap = heap_from((kin_allocator){0});
    own_report = (report){.heap = &own_heap};
    source = result = (buffer){.heap = &own_heap};
    lab.heap = heap_from(counter_allocator(&lab.memory));
    lab.report.heap = &lab.heap;
    lab.reading = (reading){.context = {.heap = &lab.heap,
                                        .interner = interner_new(&lab.heap),
                                        .schema = &lab.schemas[0],
                                        .prototypes = &prototypes,
                                        .descends = descends},
                            .report = &lab.report,
                            .json = &reader,
                            .status = KIN_ERR_DATA,
                            .find_entity = find_entity};
    ck_assert_ptr_nonnull(lab.reading.context.interner);
}

void lab_teardown(void) {
    if (reader_is_open) json_close(&reader);
    reader_is_open = false;
    buffer_free(&source);
    buffer_free(&result);
    report_clear(&own_report);
    report_clear(&lab.report);
    vec_free(&lab.heap, &lab.edits);
    schema_free(&lab.schemas[0]);
    schema_free(&lab.schemas[1]);
    interner_free(lab.reading.context.interner);
    ck_assert_uint_eq(lab.memory.live_blocks, 0);
}

static const char *swap_quotes(buffer *text, char from, char to) {
    for (size_t i = 0; i < text->size; i++)
        if (text->bytes[i] == from) text->bytes[i] = to;
    return buffer_string(text);
}

const json_node *lab_parse(const char *json) {
    if (reader_is_open) json_close(&reader);
    buffer_cut(&source, 0);
    ck_assert(buffer_add_string(&source, json));
    source_input = input_from_memory("in", swap_quotes(&source, '\'', '"'), source.size);
    json_open(&reader, &own_report, &source_input, (json_options){.status = KIN_ERR_DATA});
    reader_is_open = true;
    const json_node *root = json_take(&reader);
    ck_assert_msg(root, "not JSON: %.200s", json);
    return root;
}

const char *lab_messages(severity severity) {
    buffer_cut(&result, 0);
    ck_assert(report_render(&lab.report, severity, &result));
    return swap_quotes(&result, '"', '\'');
}

void lab_forget(void) {
    report_clear(&lab.report);
    lab.heap.failed = false;
}

void lab_declare(schema *schema, const char *components) {
    lab_forget();
    schema_free(schema);
    ck_assert(schema_init(schema, &lab.heap));
    reading declaring = lab.reading;
    declaring.context.schema = schema;
    const json_node *node = lab_parse(components);
    declaration *all = heap_new(&own_heap, json_count(node), sizeof *all);
    uint32_t count = 0;
    JSON_EACH (member, node)
        all[count++] =
            (declaration){json_key_of(member), NOWHERE, &reader.tree, member, NOT_A_PATCH, true};
    schema_read(&declaring, schema, all, count);
    heap_free(&own_heap, all);
    ck_assert_str_eq(lab_messages(SEVERITY_ERROR), "");
}

void lab_declare_field(const char *declaration) {
    char text[1024];
    snprintf(text, sizeof text, "{'T': {'fields': {'v': %s}}}", declaration);
    lab_declare(&lab.schemas[0], text);
}

const type *lab_type(void) {
    return lab.schemas[0].components.at[1].type->fields[0].type;
}

static writing start_writing(const value_context *context) {
    static json_writer json;
    buffer_cut(&result, 0);
    json_start(&json, buffer_write, &result, (json_style){0});
    return (writing){.context = *context, .json = &json, .slots = lab.slots};
}

static const char *finish_writing(const writing *out) {
    return json_flush(out->json) ? swap_quotes(&result, '"', '\'') : "(failed)";
}

const char *lab_write(const value_context *context, const type *type, const void *value) {
    writing out = start_writing(context);
    value_write(&out, type, value);
    return finish_writing(&out);
}

const char *lab_write_edits(const value_context *context, const edit_list *edits, bool resets) {
    writing out = start_writing(context);
    json_begin_object(out.json);
    groups_write(&out, edits->at, edits->count, resets);
    json_end_object(out.json);
    return finish_writing(&out);
}

const char *lab_read(const char *json) {
    lab_forget();
    memcpy(lab.value, lab_type()->initial, lab_type()->size);
    bool ok = value_read(&lab.reading, lab_parse(json), lab_type(), "T.v", lab.value);
    ck_assert(ok == report_ok(&lab.report));
    return ok ? lab_write(&lab.reading.context, lab_type(), lab.value)
              : lab_messages(SEVERITY_ERROR);
}

void lab_read_edits(const char *components) {
    lab_forget();
    lab.edits.count = 0;
    JSON_EACH (member, lab_parse(components)) {
        uint32_t number = names_find(&lab.schemas[0].component_names, json_key_of(member));
        ck_assert_uint_ne(number, NOT_FOUND);
        group_read(&lab.reading, number, member, &lab.edits);
    }
}

char *lab_repeat(const char *before, const char *middle, size_t count, const char *after) {
    buffer text = {.heap = &own_heap};
    bool ok = buffer_add_string(&text, before);
    for (size_t i = 0; i < count; i++) ok = ok && buffer_add_string(&text, middle);
    ck_assert(ok && buffer_add_string(&text, after));
    return text.bytes;
}
