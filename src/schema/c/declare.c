/* Named types, components and kinds, from their declarations in C. */
#include "schema/declare.h"

#include "schema/c/layout.h"
#include "schema/c/restate.h"
#include "schema/c/tables.h"

#include <string.h>

typedef struct declarer {
    reading reading;
    schema *schema;
    const kin_schema *tables;
    VEC(const kin_declaration_ *) rows; /* of all the modules, each after those of its base */
    VEC(declaration) restated;
    arena names;
} declarer;

/* Appends a declaration to `restated`, as it would be in data. */
static void restate(declarer *d, const kin_declaration_ *row) {
    heap *heap = d->schema->heap;
    c_word word = c_declared_in(row).name;
    buffer text = {.heap = heap};
    if (row->sort != KIN_COMPONENT_ && row->sort != KIN_KIND_)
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
    VEC_EACH (const kin_declaration_ *const, row, &d->rows) {
        if ((*row)->sort != sort || d->schema->heap->failed) continue;
        if (count++ == KIN_MAX_COMPONENTS) {
            reading_error(&d->reading, NOWHERE, "too many %s are declared in C; the limit is %d",
                          plural, KIN_MAX_COMPONENTS);
            return;
        }
        restate(d, *row);
    }
}

static uint32_t count_rows(const declarer *d, kin_sort_ sort) {
    uint32_t count = 0;
    VEC_EACH (const kin_declaration_ *const, row, &d->rows) count += (*row)->sort == sort;
    return count;
}

static bool gather_rows(declarer *d, const kin_schema *module) {
    report *report = d->reading.report;
    if (module->abi_ != KIN_ABI_)
        return report_fail(report, KIN_ERR_SCHEMA,
                           "the program was compiled for kindred's ABI %d, but this library has "
                           "ABI %d; compile it again",
                           module->abi_, KIN_ABI_);
    const kin_declaration_ *row = module->declarations_;
    if (!row)
        return report_fail(report, KIN_ERR_SCHEMA, "the schema does not come from KIN_DEFINE");
    if (c_base_module(module) && !gather_rows(d, c_base_module(module))) return false;
    if (row->sort == KIN_BASE_ &&
        row->digest() != kin_base_counts_(count_rows(d, KIN_COMPONENT_), count_rows(d, KIN_KIND_)))
        return report_fail(report, KIN_ERR_SCHEMA,
                           "the module %s was compiled for a base with other components or kinds; "
                           "compile it again",
                           row->text);
    for (; row->sort != KIN_END_; row++)
        if (!vec_push(d->schema->heap, &d->rows, row)) return false;
    return true;
}

/* A record that is in a component is checked there, so that the message names the field. */
static void check_layouts(declarer *d, bool of_components) {
    VEC_EACH (const kin_declaration_ *const, row, &d->rows) {
        kin_sort_ sort = (*row)->sort;
        if (of_components ? sort == KIN_COMPONENT_ : sort == KIN_RECORD_ || sort == KIN_TYPE_)
            c_check_layout(&d->reading, d->schema, d->tables, *row);
    }
}

static void declare_restated(declarer *d) {
    restate_all(d, KIN_ENUM_, 0, "enums");
    restate_all(d, KIN_RECORD_, 0, "records");
    restate_all(d, KIN_TYPE_, 0, "types");
    restate_all(d, KIN_COMPONENT_, d->schema->components.count, "components");
    uint32_t first_kind = d->restated.count;
    restate_all(d, KIN_KIND_, 0, "kinds");
    if (d->schema->heap->failed || !schema_read(&d->reading, d->schema, d->restated.at, first_kind))
        return;
    if (report_ok(d->reading.report)) check_layouts(d, true);
    if (report_ok(d->reading.report)) check_layouts(d, false);
    for (uint32_t i = first_kind; i < d->restated.count; i++) {
        d->reading.tree = d->restated.at[i].tree;
        kind_read(&d->reading, d->schema, d->restated.at[i].name, NOWHERE, d->restated.at[i].node);
    }
    if (report_ok(d->reading.report) &&
        (d->schema->components.count != 1 + count_rows(d, KIN_COMPONENT_) ||
         d->schema->kinds.count != count_rows(d, KIN_KIND_)))
        reading_error(&d->reading, NOWHERE, "a component or a kind is declared twice in C");
}

bool schema_declare(schema *schema, report *report, interner *interner,
                    const kin_schema *declarations) {
    if (!declarations) return true;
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
    if (gather_rows(&d, declarations)) declare_restated(&d);
    VEC_EACH (const declaration, restated, &d.restated) json_release((json_tree *)restated->tree);
    vec_free(heap, &d.restated);
    vec_free(heap, &d.rows);
    arena_free(heap, &d.names);
    schema->declared_components = schema->components.count;
    schema->declared_kinds = schema->kinds.count;
    return report_ok(report);
}
