/* Components and kinds, from their declarations in C. */
#include "schema/declare.h"

#include "schema/c_json.h"
#include "schema/c_tables.h"
#include "schema/subject.h"

#include <string.h>

typedef struct declarer {
    reading reading;
    schema *schema;
    const kin_schema *tables;
    buffer name, json; /* of the current declaration */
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
        const type *base = part->type->element ? part->type->element : part->type;
        size_t mark = subject_enter(subject, record->names.at[i], strlen(record->names.at[i]));
        if (base->tag == TYPE_RECORD)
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

static void read_restated(declarer *d, kin_sort_ sort, const char *name) {
    const input text = input_from_memory(name, d->json.bytes, d->json.size);
    json_reader json;
    json_open(&json, d->reading.report, &text, (json_options){.status = KIN_ERR_SCHEMA});
    d->reading.json = &json;
    const json_node *node = json_take(&json);
    if (node && sort == KIN_KIND_) kind_read(&d->reading, d->schema, name, NOWHERE, node);
    if (node && sort == KIN_COMPONENT_) component_read(&d->reading, d->schema, name, NOWHERE, node);
    d->reading.json = NULL;
    json_close(&json);
}

static void declare(declarer *d, const kin_declaration_ *declaration) {
    report *report = d->reading.report;
    uint32_t errors = report->errors;
    const char *text = declaration->text;
    c_word word = c_next_argument(&text);
    buffer_cut(&d->name, 0);
    buffer_cut(&d->json, 0);
    buffer_add(&d->name, word.bytes, word.size);
    const char *name = buffer_string(&d->name);

    c_restate(&d->reading, d->tables, declaration, name, &d->json);
    if (report->heap->failed) return;
    read_restated(d, declaration->sort, name);
    if (declaration->sort != KIN_COMPONENT_ || report->errors > errors || report->heap->failed)
        return;

    subject subject = subject_begin(&d->reading, name);
    check_layout(d->tables, &subject, declaration->members(),
                 vec_last(&d->schema->components)->type);
    subject_end(&subject);
}

/* `count` is how many of this sort the schema has already. */
static void declare_all(declarer *d, kin_sort_ sort, uint32_t count, const char *plural) {
    for (const kin_declaration_ *row = d->tables->declarations_; row->sort != KIN_END_; row++) {
        if (row->sort != sort || d->schema->heap->failed) continue;
        if (count++ == KIN_MAX_COMPONENTS) {
            reading_error(&d->reading, NOWHERE, "too many %s are declared in C; the limit is %d",
                          plural, KIN_MAX_COMPONENTS);
            return;
        }
        declare(d, row);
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
        .name = {.heap = heap},
        .json = {.heap = heap},
    };
    declare_all(&d, KIN_COMPONENT_, schema->components.count, "components");
    declare_all(&d, KIN_KIND_, schema->kinds.count, "kinds");
    buffer_free(&d.name);
    buffer_free(&d.json);

    schema->declared_components = schema->components.count;
    schema->declared_kinds = schema->kinds.count;
    return report_ok(report);
}
