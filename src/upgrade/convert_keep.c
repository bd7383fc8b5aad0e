/* Keeping a type that the new schema lacks: a deep copy, in which each mention of a prototype
 * follows the renames. A named type within it is the new schema's if that matches. Otherwise it is
 * kept as well, under a name that is free. */
#include "upgrade/convert.h"

#include "schema/agree.h"
#include "type/walk.h"

typedef struct keeper {
    planner *planner;
    schema *to;
    uint32_t first;              /* the number of the first copy */
    VEC(const type *) originals; /* of the copies, which the schema numbers in the same order */
} keeper;

/* Both copy what `*kept` points to, unless that is NULL, and point it at the copy. */
static bool own_string(schema *to, const char **kept) {
    return !*kept || (*kept = arena_string(to->heap, &to->arena, *kept));
}

static bool own_value(schema *to, const void **kept, size_t size) {
    return !*kept || (*kept = arena_copy(to->heap, &to->arena, *kept, 1, size));
}

static bool name_copy(const keeper *keeper, const char *name, type *copy) {
    buffer free_name = {.heap = keeper->to->heap};
    bool ok = buffer_add_string(&free_name, name);
    while (ok && schema_find_type(keeper->to, free_name.bytes)) ok = buffer_add(&free_name, "~", 1);
    ok = ok && schema_name_type(keeper->to, keeper->planner->converter.report, free_name.bytes,
                                copy, NOWHERE);
    buffer_free(&free_name);
    return ok;
}

/* The type that stands for an old one. A new copy is blank, until fill_copy() comes to it. */
static const type *copy_of(keeper *keeper, const type *old) {
    planner *planner = keeper->planner;
    schema *to = keeper->to;
    uint32_t known = hashmap_get(&planner->copies, old->number);
    if (known != NOT_FOUND) return to->types.at[known];
    type *copy = old->name ? schema_find_type(to, old->name) : NULL;
    if (!copy || copy->number >= keeper->first || copy->names.count != old->names.count ||
        !types_match(&planner->converter.to, copy, old)) {
        copy = vec_push(to->heap, &keeper->originals, old) ? schema_new_type(to, TYPE_JSON) : NULL;
        if (copy && old->name && !name_copy(keeper, old->name, copy)) return NULL;
    }
    return copy && hashmap_put(to->heap, &planner->copies, old->number, copy->number) ? copy : NULL;
}

/* A bound on an ancestor that is cut is lifted. */
static bool fill_copy(keeper *keeper, const type *old, type *copy) {
    schema *to = keeper->to;
    const type blank = *copy;
    *copy = *old;
    copy->name = blank.name;
    copy->number = blank.number;
    copy->names = blank.names;
    copy->fields = NULL;
    copy->values_in_c = copy->field_count = 0;
    copy->in_c = false;
    copy->base = old->base ? copy_of(keeper, old->base) : NULL;
    if (copy->ancestor)
        copy->ancestor = renames_final(keeper->planner->renames, RENAME_PROTOTYPE, copy->ancestor);
    for (uint32_t i = 0; !old->base && i < old->names.count; i++)
        if (!schema_add_name(to, copy, old->names.at[i])) return false;
    for (uint32_t i = 0; !old->base && i < old->field_count; i++) {
        const type *within = copy_of(keeper, old->fields[i].type);
        if (!within || !schema_add_field(to, copy, within)) return false;
        copy->fields[i] = (field){within, old->fields[i].offset, old->fields[i].first_leaf};
    }
    return (copy->base || !old->base) && own_value(to, &copy->min, old->size) &&
           own_value(to, &copy->max, old->size) && own_value(to, &copy->initial, old->size) &&
           (!old->units || (copy->units = arena_copy(to->heap, &to->arena, old->units,
                                                     old->names.count, sizeof *old->units))) &&
           own_string(to, &copy->doc) && own_string(to, &copy->ancestor) &&
           own_string(to, &copy->tag_key) && own_string(to, &copy->case_name);
}

/* One that adds options to a named type shares that one's names and fields. */
static void share_base(type *copy) {
    const type *origin = type_origin(copy);
    copy->names = origin->names;
    copy->fields = origin->fields;
    copy->field_count = origin->field_count;
}

const type *convert_keep_type(planner *planner, const type *old, schema *to) {
    keeper keeper = {planner, to, to->types.count, {0}};
    converter *converter = &planner->converter;
    uint32_t first = keeper.first;
    const type *kept = copy_of(&keeper, old);
    for (uint32_t i = 0; kept && i < keeper.originals.count; i++)
        if (!fill_copy(&keeper, keeper.originals.at[i], to->types.at[first + i])) kept = NULL;
    for (uint32_t i = 0; kept && i < keeper.originals.count; i++)
        share_base(to->types.at[first + i]);
    for (uint32_t i = 0; kept && i < keeper.originals.count; i++) {
        type *copy = to->types.at[first + i];
        if (!value_remap(&converter->to, copy, (void *)copy->initial,
                         TYPE_BIT(TYPE_PROTO) | TYPES_ID, converter->follow, converter->user))
            kept = NULL;
    }
    vec_free(to->heap, &keeper.originals);
    return kept;
}
