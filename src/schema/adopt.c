/* Giving a save's schema the program's numbers, so that its values need no conversion. */
#include "schema/declare.h"

#include "schema/agree.h"

static bool kinds_match(const schema *saved, const kind *in_save, const schema *program,
                        const kind *in_program) {
    if (in_save->count != in_program->count) return false;
    for (uint32_t i = 0; i < in_program->count; i++) {
        const char *name = program->components.at[in_program->requires[i]].name;
        if (!kind_requires(in_save, names_find(&saved->component_names, name))) return false;
    }
    return true;
}

static bool has_all_declared(const schema *saved, const schema *program,
                             const value_context *context) {
    VEC_EACH (type *const, wanted, &program->named_types) {
        const type *twin = schema_find_type(saved, (*wanted)->name);
        if (!twin || !types_match(context, *wanted, twin)) return false;
    }
    for (uint32_t i = 0; i < program->declared_components; i++) {
        const component *wanted = &program->components.at[i];
        uint32_t twin = names_find(&saved->component_names, wanted->name);
        if (twin == NOT_FOUND || wanted->policy != saved->components.at[twin].policy ||
            !types_match(context, wanted->type, saved->components.at[twin].type))
            return false;
    }
    for (uint32_t i = 0; i < program->declared_kinds; i++) {
        const kind *wanted = &program->kinds.at[i];
        uint32_t twin = names_find(&saved->kind_names, wanted->name);
        if (twin == NOT_FOUND || !kinds_match(saved, &saved->kinds.at[twin], program, wanted))
            return false;
    }
    return true;
}

/* Fills `ordered` with the first `declared` of the program's names, then the rest of the save's.
 * It borrows only the save's strings. */
static bool reorder_names(heap *heap, const names *saved, const names *program, uint32_t declared,
                          names *ordered) {
    for (uint32_t i = 0; i < declared; i++)
        if (!names_add(heap, ordered, saved->at[names_find(saved, program->at[i])])) return false;
    for (uint32_t i = 0; i < saved->count; i++)
        if (names_find(program, saved->at[i]) >= declared &&
            !names_add(heap, ordered, saved->at[i]))
            return false;
    return true;
}

static bool reorder_components(const schema *saved, schema *staged) {
    for (uint32_t i = 0; i < staged->component_names.count; i++) {
        uint32_t old = names_find(&saved->component_names, staged->component_names.at[i]);
        if (!vec_push(saved->heap, &staged->components, saved->components.at[old])) return false;
    }
    return true;
}

/* The new lists of requirements go in the save's arena, where they do no harm if unused. */
static bool reorder_kinds(schema *saved, schema *staged) {
    for (uint32_t i = 0; i < staged->kind_names.count; i++) {
        kind moved = saved->kinds.at[names_find(&saved->kind_names, staged->kind_names.at[i])];
        uint32_t *numbers = arena_new(saved->heap, &saved->arena, moved.count, sizeof *numbers);
        if (!numbers) return false;
        for (uint32_t r = 0; r < moved.count; r++)
            numbers[r] =
                names_find(&staged->component_names, saved->components.at[moved.requires[r]].name);
        moved.requires = numbers;
        if (!vec_push(saved->heap, &staged->kinds, moved)) return false;
    }
    return true;
}

/* Exchanges the components and kinds of two schemas; each keeps its own types and arena. */
static void swap_numbering(schema *a, schema *b) {
    const schema old[] = {*a, *b};
    for (int i = 0; i < 2; i++) {
        schema *to = i ? a : b;
        to->component_names = old[i].component_names;
        to->kind_names = old[i].kind_names;
        to->components = old[i].components;
        to->kinds = old[i].kinds;
        to->declared_components = old[i].declared_components;
        to->declared_kinds = old[i].declared_kinds;
    }
}

static void note_types_in_c(schema *saved, const schema *program) {
    VEC_EACH (type *const, declared, &program->named_types) {
        type *twin = schema_find_type(saved, (*declared)->name);
        twin->in_c = true;
        twin->values_in_c = (*declared)->values_in_c;
    }
}

bool schema_adopt(schema *saved, const schema *program, const value_context *context) {
    if (!has_all_declared(saved, program, context)) return false;
    schema staged = {.heap = saved->heap,
                     .declared_components = program->declared_components,
                     .declared_kinds = program->declared_kinds};
    bool ready = reorder_names(saved->heap, &saved->component_names, &program->component_names,
                               program->declared_components, &staged.component_names) &&
                 reorder_names(saved->heap, &saved->kind_names, &program->kind_names,
                               program->declared_kinds, &staged.kind_names) &&
                 reorder_components(saved, &staged) && reorder_kinds(saved, &staged);
    if (ready) swap_numbering(saved, &staged);
    if (ready) note_types_in_c(saved, program);
    schema_free(&staged);
    return ready;
}
