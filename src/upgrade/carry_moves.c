/* Fields that the renames move to another record, most often in another component. */
#include "upgrade/carry.h"
#include "upgrade/mend.h"

/* The field at a path of names through records, or one with no type. */
static field field_at(const schema *schema, const char *path, uint32_t *component) {
    field found = {0};
    for (bool first = true; *path; first = false) {
        char name[KIN_MAX_ID + 1] = "";
        size_t size = strcspn(path, ".");
        if (size > KIN_MAX_ID || (!first && found.type->tag != TYPE_RECORD)) return (field){0};
        memcpy(name, path, size);
        path += size + (path[size] == '.');
        uint32_t number = names_find(first ? &schema->component_names : &found.type->names, name);
        if (number == NOT_FOUND) return (field){0};
        if (first) *component = number;
        field step = first ? (field){.type = schema->components.at[number].type}
                           : found.type->fields[number];
        found = (field){step.type, found.offset + step.offset, found.first_leaf + step.first_leaf};
    }
    return found;
}

typedef struct move_search {
    carrier *carrier;
    carried_component *carried;
    buffer path;           /* of the record being searched, under the new names */
    uint32_t moved_leaves; /* of the old component */
    bool has_targets;      /* the old schema has every field that they move to */
} move_search;

static void add_move(move_search *search, field old, const char *target) {
    carrier *carrier = search->carrier;
    uint32_t component = 0, unused;
    field to = field_at(&carrier->to->store.schema, target, &component);
    const conversion *plan =
        to.type ? conversion_plan(&carrier->planner, old.type, to.type, target) : NULL;
    if (!plan) return;
    conversion_routes(
        carrier->report->heap,
        (field_route){plan, old.offset, old.first_leaf, component, to.offset, to.first_leaf},
        &search->carried->moves);
    search->moved_leaves += old.type->leaf_count;
    search->has_targets &= field_at(&carrier->from->store.schema, target, &unused).type != NULL;
    report_note(carrier->report, "moved field %s to %s", buffer_string(&search->path), target);
}

static void search_record(move_search *search, field record) {
    const renames *renames = search->carrier->planner.renames;
    buffer *path = &search->path;
    size_t size = path->size;
    if (!renames_reach(renames, buffer_string(path))) return;
    for (uint32_t i = 0; i < record.type->field_count; i++) {
        const field *own = &record.type->fields[i];
        field old = {own->type, record.offset + own->offset, record.first_leaf + own->first_leaf};
        buffer_cut(path, size);
        if (!buffer_printf(path, ".%s", record.type->names.at[i])) return;
        const char *target = renames_move(renames, buffer_string(path));
        if (target) add_move(search, old, target);
        if (target || old.type->tag != TYPE_RECORD) continue;

        const char *name = renames_final(renames, RENAME_FIELD, buffer_string(path));
        bool renamed = name && strcmp(name, record.type->names.at[i]) != 0;
        if (renamed) buffer_cut(path, size + 1);
        if (!renamed || buffer_add_string(path, name)) search_record(search, old);
    }
}

bool carry_find_moves(carrier *carrier, uint32_t old) {
    const component *source = store_component(&carrier->from->store, old);
    const char *name = renames_final(carrier->planner.renames, RENAME_COMPONENT, source->name);
    carried_component *carried = &carrier->components[old];
    move_search search = {carrier, carried, {.heap = carrier->report->heap}, .has_targets = true};
    if (buffer_add_string(&search.path, name ? name : source->name))
        search_record(&search, (field){.type = source->type});
    buffer_free(&search.path);

    /* A component that is kept still has the fields that moved, and they must move only once. */
    if (name && carried->moves.count &&
        names_find(&carrier->to->store.schema.component_names, name) == NOT_FOUND) {
        carried->emptied = search.moved_leaves == source->type->leaf_count;
        if (!carried->emptied && search.has_targets) carried->moves.count = 0;
    }
    return !carrier->report->heap->failed;
}

/* ---- Edits ----------------------------------------------------------------------------------- */

/* Whether a later group removes the component, or starts it afresh. */
static bool is_overruled(const edit_list *edits, const edit *head) {
    for (const edit *later = edit_after(head); later < edits->at + edits->count;
         later = edit_after(later))
        if (later->key == head->key && (later->resets || later->op == EDIT_REMOVE)) return true;
    return false;
}

/* Only a prototype may edit one component twice. */
static bool add_moved_group(carrier *carrier, edits_use use, const edit *group, edit_list *edits) {
    converter *converter = &carrier->planner.converter;
    const char *reason = carry_policy_objection(carrier, group->key, use);
    if (reason) {
        report_warning(carrier->report, NOWHERE,
                       "%s: the edit of a field that moves to %s is dropped, since %s",
                       converter->subject, store_component(&carrier->to->store, group->key)->name,
                       reason);
        return carrier->gave_way = true;
    }
    GROUPS_EACH(head, edits) {
        if (use != EDITS_OF_PROTO && head->key == group->key)
            return head->op == EDIT_REMOVE ||
                   group_override(&converter->to, edits, (uint32_t)(head - edits->at), group);
    }
    return edit_copy(converter->to.heap, edits, group);
}

bool carry_moved_edits(carrier *carrier, const edit_list *old, edits_use use, edit_list *edits) {
    edit_list group = {0};
    bool ok = true;
    GROUPS_EACH(head, old) {
        const route_list *moves = &carrier->components[head->key].moves;
        if (!moves->count || head->op == EDIT_REMOVE || is_overruled(old, head)) continue;
        VEC_EACH (const field_route, move, moves) {
            group.count = 0;
            ok = ok && convert_route_edits(&carrier->planner.converter, move, head, &group) &&
                 (!group.count || add_moved_group(carrier, use, group.at, edits));
        }
    }
    vec_free(carrier->report->heap, &group);
    return ok;
}
