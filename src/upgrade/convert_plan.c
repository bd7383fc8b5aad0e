/* Matching an old type's fields with a new one's, once, before any value is converted. */
#include "upgrade/convert.h"

#include "type/ops.h"

#include <stdio.h>

static heap *planner_heap(const planner *planner) {
    return planner->converter.report->heap;
}

void planner_free(planner *planner) {
    heap *heap = planner_heap(planner);
    hashmap_free(heap, &planner->known);
    hashmap_free(heap, &planner->copies);
    vec_free(heap, &planner->plans);
    vec_free(heap, &planner->waiting);
    arena_free(heap, &planner->arena);
}

static void *plan_memory(planner *planner, size_t count, size_t size) {
    return arena_new(planner_heap(planner), &planner->arena, count, size);
}

static const char *path_below(planner *planner, const char *path, const char *name) {
    size_t size = strlen(path) + strlen(name) + 2;
    char *joined = plan_memory(planner, size, 1);
    if (joined) snprintf(joined, size, "%s.%s", path, name);
    return joined;
}

static void fill_plan(planner *planner, conversion *plan);

/* A named type has one plan for each new type, unless a rename names a field of it by this path.
 * Those of named elements wait their turn, since through them types can go on without end. */
static const conversion *plan_for(planner *planner, const type *from, const type *to,
                                  const char *path, bool waits) {
    heap *heap = planner_heap(planner);
    if (!path) return NULL;
    bool named = type_origin(from)->name || type_origin(to)->name;
    bool shared =
        named && (from->field_count || to->field_count) && !renames_reach(planner->renames, path);
    uint64_t pair = (uint64_t)from->number << 32 | to->number;
    uint32_t known = shared ? hashmap_get(&planner->known, pair) : NOT_FOUND;
    if (known != NOT_FOUND) return planner->plans.at[known];

    conversion *plan = plan_memory(planner, 1, sizeof *plan);
    if (!plan) return NULL;
    /* A long way round through named types would make paths of any length. */
    if (shared && strlen(path) > sizeof(trail_text) && type_origin(to)->name)
        path = type_origin(to)->name;
    *plan = (conversion){.from = from, .to = to, .path = path};
    if (shared && !(vec_push(heap, &planner->plans, plan) &&
                    hashmap_put(heap, &planner->known, pair, planner->plans.count - 1)))
        return NULL;
    if (waits && named && (from->field_count || to->field_count))
        return vec_push(heap, &planner->waiting, plan) ? plan : NULL;
    fill_plan(planner, plan);
    return plan;
}

/* ---- Fields, cases and values ---------------------------------------------------------------- */

/* The new name of an old one, or NULL if a rename cuts it. */
static const char *final_member_name(planner *planner, const conversion *plan, uint32_t old) {
    const char *name = plan->from->names.at[old];
    /* A map's keys and elements share a path, so a rename there may be meant for the other. */
    if (plan->from->tag != TYPE_RECORD && names_find(&plan->to->names, name) != NOT_FOUND)
        return name;
    return renames_field(planner_heap(planner), planner->renames, plan->path, plan->to, name);
}

/* Gives each new field to the first old one that claims it, among those that are `renamed`, or
 * among the others. */
static void claim_names(planner *planner, const conversion *plan, bool renamed, uint32_t *numbers,
                        bool *taken) {
    for (uint32_t i = 0; i < plan->from->names.count; i++) {
        const char *name = final_member_name(planner, plan, i);
        if (!name || (strcmp(name, plan->from->names.at[i]) != 0) != renamed) continue;
        uint32_t found = names_find(&plan->to->names, name);
        if (found == NOT_FOUND || taken[found]) continue;
        if (plan->to->tag == TYPE_RECORD) {
            /* A record with no fields has no place for a value, nor a leaf at which to refuse it.
             */
            if (plan->to->fields[found].type->leaf_count == 0 &&
                plan->from->fields[i].type->leaf_count > 0)
                continue;
            taken[found] = true;
        }
        numbers[i] = found;
    }
}

static void report_dropped(planner *planner, const conversion *record, uint32_t old) {
    report *report = planner->converter.report;
    const char *old_name = record->from->names.at[old],
               *name = final_member_name(planner, record, old);
    const char *path = path_below(planner, record->path, old_name);
    if (!path || renames_move(planner->renames, path)) return;
    report_note(report, "dropped field %s.%s", record->path, old_name);
    if (name)
        report_warning(report, NOWHERE, "field %s.%s is dropped, with its values: %s", record->path,
                       old_name,
                       names_find(&record->to->names, name) != NOT_FOUND
                           ? "another takes its place"
                           : "it is gone, and no rename covers it");
}

static NOINLINE void report_changed(planner *planner, const conversion *record, uint32_t old,
                                    uint32_t number) {
    report *report = planner->converter.report;
    const char *old_name = record->from->names.at[old], *name = record->to->names.at[number];
    if (strcmp(name, old_name) != 0)
        report_note(report, "renamed field %s.%s to %s", record->path, old_name, name);
    type_text from = type_spell(record->from->fields[old].type),
              to = type_spell(record->to->fields[number].type);
    if (strcmp(from.text, to.text) != 0)
        report_note(report, "changed field %s.%s from %s to %s", record->path, name, from.text,
                    to.text);
}

/* Notes the rename of an enum's value or of a case, and returns whether it is to null. */
static bool note_value(planner *planner, const conversion *plan, uint32_t old) {
    const char *old_name = plan->from->names.at[old], *name = final_member_name(planner, plan, old);
    if (!name)
        report_note(planner->converter.report, "dropped value %s.%s", plan->path, old_name);
    else if (name != old_name)
        report_note(planner->converter.report, "renamed value %s.%s to %s", plan->path, old_name,
                    name);
    return !name;
}

static void plan_names(planner *planner, conversion *plan) {
    const type *from = plan->from, *to = plan->to;
    uint32_t *numbers = plan_memory(planner, from->names.count, sizeof *numbers);
    bool *taken = plan_memory(planner, to->names.count, sizeof *taken);
    const conversion **within = plan_memory(planner, from->field_count, sizeof *within);
    bool *cut = plan_memory(planner, from->names.count, sizeof *cut);
    if (!numbers || !taken || !within || !cut) return;
    memset(numbers, 0xff, from->names.count * sizeof *numbers);
    claim_names(planner, plan, true, numbers, taken);
    claim_names(planner, plan, false, numbers, taken);

    bool same = from->tag == to->tag && from->names.count == to->names.count;
    for (uint32_t i = 0; i < from->names.count; i++) {
        same &= numbers[i] == i;
        if (from->tag == TYPE_RECORD && numbers[i] == NOT_FOUND) report_dropped(planner, plan, i);
        if (from->tag != TYPE_RECORD) cut[i] = note_value(planner, plan, i);
        if (i >= from->field_count || numbers[i] == NOT_FOUND) continue;
        if (from->tag == TYPE_RECORD) report_changed(planner, plan, i, numbers[i]);
        within[i] = plan_for(planner, from->fields[i].type, to->fields[numbers[i]].type,
                             path_below(planner, plan->path, to->names.at[numbers[i]]), false);
        same &= within[i] && within[i]->verbatim;
    }
    plan->numbers = numbers;
    plan->cut = cut;
    plan->within = within;
    plan->verbatim = same;
}

/* ---- Any type -------------------------------------------------------------------------------- */

static void plan_elements(planner *planner, conversion *plan) {
    const type *from = plan->from, *to = plan->to;
    uint32_t count = to->tag == TYPE_MAP && !plan->unwraps ? 2 : 1;
    const conversion **within = plan_memory(planner, count, sizeof *within);
    bool same = from->tag == to->tag && from->length == to->length;
    for (uint32_t i = 0; within && i < count; i++) {
        within[i] = plan_for(planner, plan->wraps ? from : from->fields[i].type,
                             plan->unwraps ? to : to->fields[i].type, plan->path, true);
        same &= within[i] && within[i]->verbatim;
    }
    plan->within = within;
    plan->verbatim = within && same;
}

static void fill_plan(planner *planner, conversion *plan) {
    const type *from = plan->from, *to = plan->to;
    uint32_t lists = TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_SET),
             sequences = lists | TYPE_BIT(TYPE_ARRAY);
    bool named =
        type_is(from, TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_RECORD) | TYPE_BIT(TYPE_VARIANT));
    if (named && (from->tag == to->tag || (from->tag == TYPE_ENUM && to->tag == TYPE_VARIANT))) {
        plan_names(planner, plan);
    } else if (from->tag == to->tag && !from->field_count) {
        plan->verbatim = !type_is(from, TYPE_BIT(TYPE_PROTO) | TYPES_ID);
    } else {
        bool alike = from->tag == to->tag || (type_is(from, sequences) && type_is(to, sequences));
        plan->wraps = !alike && type_is(to, lists | TYPE_BIT(TYPE_OPTIONAL));
        plan->unwraps = !alike && from->tag == TYPE_OPTIONAL;
        /* An optional becomes a list of one or of none, unless it holds a list. */
        if (plan->wraps && plan->unwraps) {
            plan->unwraps = type_is(type_element(from), sequences);
            plan->wraps = false;
            alike = true;
        }
        if (alike || plan->wraps || plan->unwraps) plan_elements(planner, plan);
    }
}

bool conversion_routes(heap *heap, field_route whole, route_list *routes) {
    const conversion *plan = whole.plan;
    if (plan->from->tag != TYPE_RECORD || plan->to->tag != TYPE_RECORD)
        return plan->from->leaf_count == 0 || vec_push(heap, routes, whole);
    for (uint32_t i = 0; i < plan->from->field_count; i++) {
        if (!plan->within[i]) continue;
        const field *from = &plan->from->fields[i], *to = &plan->to->fields[plan->numbers[i]];
        field_route inner = {
            plan->within[i], whole.old_offset + from->offset, whole.old_leaf + from->first_leaf,
            whole.component, whole.offset + to->offset,       whole.leaf + to->first_leaf};
        if (!conversion_routes(heap, inner, routes)) return false;
    }
    return true;
}

const conversion *conversion_plan(planner *planner, const type *from, const type *to,
                                  const char *path) {
    const conversion *plan = plan_for(planner, from, to, path, false);
    while (planner->waiting.count && !planner_heap(planner)->failed)
        fill_plan(planner, planner->waiting.at[--planner->waiting.count]);
    return planner_heap(planner)->failed ? NULL : plan;
}
