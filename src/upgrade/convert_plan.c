/* Matching an old component's fields with a new one's, once, before any value is converted. */
#include "upgrade/mapping.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void *new_part(converter *converter, size_t count, size_t size) {
    return arena_new(converter->report->heap, &converter->arena, count, size);
}

static const char *path_below(converter *converter, const char *path, const char *name) {
    size_t size = strlen(path) + strlen(name) + 2;
    char *joined = new_part(converter, size, 1);
    if (joined) snprintf(joined, size, "%s.%s", path, name);
    return joined;
}

type_text type_spell(const type *type) {
    type_text out = {""};
    for (; type; type = type->element) {
        size_t used = strlen(out.text), left = sizeof out.text - used;
        if (type->tag == TYPE_ARRAY)
            snprintf(out.text + used, left, "array of %" PRIu32 " ", type->length);
        else
            snprintf(out.text + used, left, "%s%s", type_tag_name(type->tag),
                     type->element ? " of " : "");
    }
    return out;
}

/* ---- Matching fields ------------------------------------------------------------------------- */

/* The new name of an old field, or NULL if a rename cuts it. */
static const char *final_field_name(const converter *converter, const mapping *part) {
    return renames_final(converter->renames, RENAME_FIELD, part->path);
}

/* Gives each new field to the first old one that claims it, among those that are `renamed`, or
 * among the others. */
static void claim_fields(const converter *converter, const mapping *record, mapping *parts,
                         bool renamed, bool *taken) {
    for (uint32_t i = 0; i < record->from->names.count; i++) {
        const char *old_name = record->from->names.at[i];
        const char *name = final_field_name(converter, &parts[i]);
        if (!name || (strcmp(name, old_name) != 0) != renamed) continue;
        uint32_t found = names_find(&record->to->names, name);
        if (found == NOT_FOUND || taken[found]) continue;

        /* A record with no fields has no place for a value, nor a leaf at which to refuse it. */
        const type *to = record->to->fields[found].type;
        if (to->leaf_count == 0 && parts[i].from->leaf_count > 0) continue;
        taken[found] = true;
        parts[i].field = found;
        parts[i].to = to;
    }
}

static void report_dropped(converter *converter, const mapping *record, const mapping *part) {
    report_note(converter->report, "dropped field %s", part->path);
    const char *name = final_field_name(converter, part);
    if (!name) return;
    bool replaced = names_find(&record->to->names, name) != NOT_FOUND;
    report_warning(converter->report, NOWHERE, "field %s is dropped, with its values: %s",
                   part->path,
                   replaced ? "another takes its place" : "it is gone, and no rename covers it");
}

/* ---- Mapping types --------------------------------------------------------------------------- */

static bool map_field(converter *converter, const mapping *record, mapping *part,
                      const char *old_name) {
    const char *name = record->to->names.at[part->field];
    if (strcmp(name, old_name) != 0) {
        report_note(converter->report, "renamed field %s to %s", part->path, name);
        part->path = path_below(converter, record->path, name);
        if (!part->path) return false;
    }
    type_text from = type_spell(part->from), to = type_spell(part->to);
    if (strcmp(from.text, to.text) != 0)
        report_note(converter->report, "changed field %s from %s to %s", part->path, from.text,
                    to.text);
    return map_types(converter, part);
}

static bool map_fields(converter *converter, mapping *record) {
    const names *old_names = &record->from->names;
    mapping *parts = new_part(converter, old_names->count, sizeof *parts);
    bool *taken = new_part(converter, record->to->names.count, sizeof *taken);
    if (!parts || !taken) return false;
    for (uint32_t i = 0; i < old_names->count; i++) {
        parts[i].from = record->from->fields[i].type;
        parts[i].path = path_below(converter, record->path, old_names->at[i]);
        if (!parts[i].path) return false;
    }
    claim_fields(converter, record, parts, true, taken);
    claim_fields(converter, record, parts, false, taken);

    bool same = old_names->count == record->to->names.count;
    for (uint32_t i = 0; i < old_names->count; i++) {
        if (!parts[i].to)
            report_dropped(converter, record, &parts[i]);
        else if (!map_field(converter, record, &parts[i], old_names->at[i]))
            return false;
        same = same && parts[i].method == METHOD_COPY && parts[i].field == i;
    }
    record->method = same ? METHOD_COPY : METHOD_FIELDS;
    record->parts = parts;
    return true;
}

static bool map_items(converter *converter, mapping *map) {
    const type *from = map->from, *to = map->to;
    mapping *element = new_part(converter, 1, sizeof *element);
    if (!element) return false;
    *element = (mapping){
        .from = from->element ? from->element : from, .to = to->element, .path = map->path};
    if (!map_types(converter, element)) return false;

    bool same =
        from->tag == to->tag && from->length == to->length && element->method == METHOD_COPY;
    map->method = same ? METHOD_COPY : from->element ? METHOD_ITEMS : METHOD_WRAP;
    map->parts = element;
    return true;
}

static bool same_names(const names *a, const names *b) {
    if (a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (strcmp(a->at[i], b->at[i]) != 0) return false;
    return true;
}

static bool is_numeric(const type *type) {
    return type->tag == TYPE_BOOL || type_is_number(type);
}

static bool is_named(const type *type) {
    return type->tag == TYPE_ENUM || type->tag == TYPE_TEXT;
}

static method scalar_method(const type *from, const type *to) {
    if (from->tag == TYPE_PROTO && to->tag == TYPE_PROTO) return METHOD_PROTO;
    if (from->tag == to->tag && same_names(&from->names, &to->names)) return METHOD_COPY;
    if (is_numeric(from) && is_numeric(to)) return METHOD_NUMBER;
    return is_named(from) && is_named(to) ? METHOD_NAME : METHOD_REFUSE;
}

bool map_types(converter *converter, mapping *map) {
    if (map->from->tag == TYPE_RECORD && map->to->tag == TYPE_RECORD)
        return map_fields(converter, map);
    if (map->to->tag == TYPE_LIST || (map->to->tag == TYPE_ARRAY && map->from->element))
        return map_items(converter, map);
    map->method = scalar_method(map->from, map->to);
    return true;
}

/* ---- Leaves ---------------------------------------------------------------------------------- */

typedef struct planner {
    const component *from, *to;
    uint32_t *leaves;
    conversion_step *steps;
} planner;

/* Fills in the old leaves from `old_leaf` on that `map` covers. */
static void list_steps(const planner *plan, mapping *map, uint32_t old_leaf, uint32_t new_leaf) {
    bool from_record = map->from->tag == TYPE_RECORD;
    if (from_record && map->to && map->to->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < map->from->names.count; i++) {
            mapping *part = &map->parts[i];
            list_steps(plan, part, old_leaf + map->from->fields[i].first_leaf,
                       part->to ? new_leaf + map->to->fields[part->field].first_leaf
                                : LEAF_DROPPED);
        }
        return;
    }
    /* Its leaves are edited and inherited one by one, so it cannot become a single one. */
    if (from_record) map->method = METHOD_REFUSE;
    for (uint32_t i = old_leaf; i < old_leaf + map->from->leaf_count; i++) {
        plan->leaves[i] = new_leaf;
        if (map->to)
            plan->steps[i] = (conversion_step){map, plan->from->leaves[i].offset,
                                               plan->to->leaves[new_leaf].offset};
    }
}

const conversion *conversion_plan(converter *converter, uint32_t from, uint32_t to) {
    planner plan = {.from = &converter->from.schema->components.at[from],
                    .to = &converter->to.schema->components.at[to]};
    plan.leaves = new_part(converter, plan.from->type->leaf_count, sizeof *plan.leaves);
    plan.steps = new_part(converter, plan.from->type->leaf_count, sizeof *plan.steps);
    conversion *made = new_part(converter, 1, sizeof *made);
    mapping whole = {.from = plan.from->type, .to = plan.to->type, .path = plan.to->name};
    if (!plan.leaves || !plan.steps || !made || !map_fields(converter, &whole)) return NULL;

    list_steps(&plan, &whole, 0, 0);
    *made = (conversion){.from = from,
                         .to = to,
                         .renamed = strcmp(plan.from->name, plan.to->name) != 0,
                         .verbatim = whole.method == METHOD_COPY,
                         .leaves = plan.leaves,
                         .steps = plan.steps};
    return made;
}
