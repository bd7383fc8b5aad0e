#include "schema/desk.h"

#include <check.h>

test_desk desk;

static heap own_heap; /* never refuses */
static buffer source, output;
static input document;
static json_reader json;

static void swap_quotes(buffer *text, char from, char to) {
    for (size_t i = 0; i < text->size; i++)
        if (text->bytes[i] == from) text->bytes[i] = to;
}

void desk_setup(void) {
    static const char *ids[] = {NULL, "ammo", "arrow", "orc_grunt"};
    static const names prototypes = {.at = ids, .count = COUNT_OF(ids)};
    own_heap = heap_from((kin_allocator){0});
    source = output = (buffer){.heap = &own_heap};

    desk = (test_desk){.report = {.heap = &desk.heap}};
    desk.heap = heap_from(counter_allocator(&desk.memory));
    desk.interner = interner_new(&desk.heap);
    ck_assert(desk.interner && schema_init(&desk.schema, &desk.heap));
    desk.reading = (reading){.context = {.heap = &desk.heap,
                                         .interner = desk.interner,
                                         .schema = &desk.schema,
                                         .prototypes = &prototypes},
                             .report = &desk.report,
                             .status = KIN_ERR_DATA};
}

void desk_teardown(void) {
    if (desk.reading.json) json_close(&json);
    schema_free(&desk.schema);
    interner_free(desk.interner);
    report_clear(&desk.report);
    buffer_free(&source);
    buffer_free(&output);
    ck_assert_uint_eq(desk.memory.live_blocks, 0);
}

void desk_clear(void) {
    schema_free(&desk.schema);
    ck_assert(schema_init(&desk.schema, &desk.heap));
}

const json_node *desk_parse(const char *text) {
    if (desk.reading.json) json_close(&json);
    buffer_cut(&source, 0);
    buffer_add_string(&source, text);
    swap_quotes(&source, '\'', '"');
    document = input_from_memory("t.json", source.bytes, source.size);
    json_open(&json, &desk.report, &document, (json_options){.status = KIN_ERR_DATA});
    desk.reading.json = &json;
    const json_node *node = json_take(&json);
    if (!node && !desk.heap.failed) ck_abort_msg("%s", desk_messages());
    return node;
}

static void read_section(const char *section, void (*read)(reading *, schema *, const char *,
                                                           position, const json_node *)) {
    const json_node *node = desk_parse(section);
    if (!node) return;
    JSON_EACH (member, node) {
        if (desk.heap.failed) return;
        read(&desk.reading, &desk.schema, json_key_of(member),
             reading_key_at(&desk.reading, member), member);
    }
}

void desk_components(const char *section) {
    const json_node *node = desk_parse(section);
    declaration *all = node ? heap_new(&own_heap, json_count(node), sizeof *all) : NULL;
    if (!all) return;
    uint32_t count = 0;
    JSON_EACH (member, node)
        all[count++] = (declaration){json_key_of(member), reading_key_at(&desk.reading, member),
                                     &json.tree,          member,
                                     NOT_A_PATCH,         true};
    schema_read(&desk.reading, &desk.schema, all, count);
    heap_free(&own_heap, all);
}

void desk_kinds(const char *section) {
    read_section(section, kind_read);
}

const char *desk_messages(void) {
    buffer_cut(&output, 0);
    report_render(&desk.report, SEVERITY_ERROR, &output);
    report_render(&desk.report, SEVERITY_WARNING, &output);
    report_clear(&desk.report);
    swap_quotes(&output, '"', '\'');
    return buffer_string(&output);
}

const component *desk_component(const char *name) {
    uint32_t number = names_find(&desk.schema.component_names, name);
    ck_assert_msg(number != NOT_FOUND, "there is no component %s", name);
    return &desk.schema.components.at[number];
}

const char *desk_written(const char *name) {
    buffer_cut(&output, 0);
    json_writer writer;
    json_start(&writer, buffer_write, &output, (json_style){0});
    writing writing = {.context = desk.reading.context, .json = &writer};
    uint32_t number = names_find(&desk.schema.kind_names, name);
    if (number == NOT_FOUND)
        component_write(&writing, desk_component(name));
    else
        kind_write(&writing, &desk.schema.kinds.at[number]);
    json_flush(&writer);
    swap_quotes(&output, '"', '\'');
    return buffer_string(&output);
}

void desk_fail_each_allocation(void (*operation)(void)) {
    size_t nth = 1;
    for (;; nth++) {
        desk_teardown();
        desk_setup();
        counter_fail_at(&desk.memory, nth);
        operation();
        if (!counter_disarm(&desk.memory)) break;
        ck_assert_msg(desk.heap.failed, "allocation %zu failed unnoticed", nth);
        ck_assert_msg(!desk.report.errors, "allocation %zu: %s", nth, desk_messages());
    }
    ck_assert_uint_gt(nth, 1);
    ck_assert(report_ok(&desk.report));
}
