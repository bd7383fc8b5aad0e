/* Components and kinds, from their declarations in C. */
#include "schema/declare.h"

#include "schema/c/restate.h"
#include "schema/c/tables.h"
#include "schema/subject.h"

#include <string.h>

typedef struct declarer {
    reading reading;
    schema *schema;
    const kin_schema *tables;
    VEC(declaration) restated;
    arena names;
} declarer;

/* ---- Layout ---------------------------------------------------------------------------------- */

#define PACKING_ADVICE "; is a packing pragma or option in force?"

/* Reports the first place where the compiler's layout of a record is not ours. */
static bool check_layout(const kin_schema *tables, subject *subject, const kin_member_ *members,
                         const type *record) {
    bool same = true;
    for (uint32_t i = 0; same && i < record->names.count; i++) {
        const kin_member_ *row = &members[i];
        const field *part = &record->fields[i];
        const type *base = type_element(part->type) ? type_element(part->type) : part->type;
        size_t mark = subject_enter(subject, record->names.at[i], strlen(record->names.at[i]));
        if (base->tag == TYPE_RECORD &&
            (!type_origin(base)->name || !type_is(part->type, TYPES_BOXED)))
            same = check_layout(tables, subject, c_field_of(tables, row).base_members, base);
        if (same && (row->offset != part->offset || row->size != part->type->size))
            same = reading_error(subject->reading, NOWHERE,
                                 "wanted %u bytes at offset %u, found %zu at %zu" PACKING_ADVICE,
                                 (unsigned)part->type->size, (unsigned)part->offset, row->size,
                                 row->offset);
        subject_leave(subject, mark);
    }
    if (!same || c_size_of(members) == record->size) return same;
    return reading_error(subject->reading, NOWHERE,
                         "wanted a struct of %u bytes, found one of %zu" PACKING_ADVICE,
                         (unsigned)record->size, c_size_of(members));
}

/* ---- Declarations ---------------------------------------------------------------------------- */

/* Appends a declaration to `restated`, as it would be in data. */
static void restate(declarer *d, const kin_declaration_ *row) {
    heap *heap = d->schema->heap;
    const char *arguments = row->text;
    c_word word = c_next_argument(&arguments);
    buffer text = {.heap = heap};
    if (row->sort == KIN_ENUM_ || row->sort == KIN_RECORD_)
        c_type_name(word, &text);
    else
        buffer_add(&text, word.bytes, word.size);
    const char *name = arena_string(heap, &d->names, buffer_string(&text));
    buffer_cut(&text, 0);
    if (name) c_restate(&d->reading, d->tables, row, name, &text);

    const input input = input_from_memory(name, text.bytes, text.size);
    json_reader json;
    json_open(&json, d->reading.report, &input, (json_options){.status = KIN_ERR_SCHEMA});
    const json_node *node = heap->failed ? NULL : json_take(&json);
    json_tree *tree = node && vec_reserve(heap, &d->restated, 1) ? json_keep(&json) : NULL;
    if (tree)
        d->restated.at[d->restated.count++] =
            (declaration){name, NOWHERE, tree, node, NOT_A_PATCH, row->sort == KIN_COMPONENT_};
    json_close(&json);
    buffer_free(&text);
}

/* `count` is how many of this sort the schema has already. */
static void restate_all(declarer *d, kin_sort_ sort, uint32_t count, const char *plural) {
    for (const kin_declaration_ *row = d->tables->declarations_; row->sort != KIN_END_; row++) {
        if (row->sort != sort || d->schema->heap->failed) continue;
        if (count++ == KIN_MAX_COMPONENTS) {
            reading_error(&d->reading, NOWHERE, "too many %s are declared in C; the limit is %d",
                          plural, KIN_MAX_COMPONENTS);
            return;
        }
        restate(d, row);
    }
}

/* A record that is in a component is checked there, so that the message names the field. */
static void check_layouts(declarer *d, kin_sort_ sort) {
    const component *next = d->schema->components.at + 1;
    for (const kin_declaration_ *row = d->tables->declarations_; row->sort != KIN_END_; row++) {
        if (row->sort != sort) continue;
        const char *arguments = row->text;
        buffer name = {.heap = d->schema->heap};
        c_type_name(c_next_argument(&arguments), &name);
        const type *record = sort == KIN_COMPONENT_
                                 ? next++->type
                                 : schema_find_type(d->schema, buffer_string(&name));
        subject subject = subject_begin(&d->reading, buffer_string(&name));
        if (record) check_layout(d->tables, &subject, row->members(), record);
        subject_end(&subject);
        buffer_free(&name);
    }
}

static void declare_restated(declarer *d) {
    restate_all(d, KIN_ENUM_, 0, "enums");
    restate_all(d, KIN_RECORD_, 0, "records");
    restate_all(d, KIN_COMPONENT_, d->schema->components.count, "components");
    uint32_t first_kind = d->restated.count;
    restate_all(d, KIN_KIND_, 0, "kinds");
    if (d->schema->heap->failed || !schema_read(&d->reading, d->schema, d->restated.at, first_kind))
        return;
    if (report_ok(d->reading.report)) check_layouts(d, KIN_COMPONENT_);
    if (report_ok(d->reading.report)) check_layouts(d, KIN_RECORD_);
    for (uint32_t i = first_kind; i < d->restated.count; i++) {
        d->reading.tree = d->restated.at[i].tree;
        kind_read(&d->reading, d->schema, d->restated.at[i].name, NOWHERE, d->restated.at[i].node);
    }
}

bool schema_declare(schema *schema, report *report, interner *interner,
                    const kin_schema *declarations) {
    if (!declarations) return true;
    if (declarations->abi_ != KIN_ABI_)
        return report_fail(report, KIN_ERR_SCHEMA,
                           "the program was compiled for kindred's ABI %d, but this library has "
                           "ABI %d; compile it again",
                           declarations->abi_, KIN_ABI_);
    if (!declarations->declarations_)
        return report_fail(report, KIN_ERR_SCHEMA, "the schema does not come from KIN_DEFINE");

    heap *heap = schema->heap;
    const names no_prototypes = {0};
    declarer d = {
        .reading = {.context = {.heap = heap,
                                .interner = interner,
                                .schema = schema,
                                .prototypes = &no_prototypes},
                    .report = report,
                    .status = KIN_ERR_SCHEMA,
                    .unplaced = true},
        .schema = schema,
        .tables = declarations,
    };
    declare_restated(&d);
    VEC_EACH (const declaration, restated, &d.restated) json_release((json_tree *)restated->tree);
    vec_free(heap, &d.restated);
    arena_free(heap, &d.names);
    schema->declared_components = schema->components.count;
    schema->declared_kinds = schema->kinds.count;
    return report_ok(report);
}
