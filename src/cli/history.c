/* The walk goes down a value with the steps of the place that it is at. Those of a child are made
 * from its parent's: what is nested in a MERGE, and the child's share of a whole value. */
#include "cli/history.h"

#include "type/box.h"

#include <stdlib.h>

typedef struct historian {
    heap *heap;
    const store *store;
    value_context context;
    VEC(step) steps; /* a stack of runs, one for each level of the walk */
    buffer path;
    story_listener *listen;
    void *user;
} historian;

/* The steps from `first` to the top of the stack. */
typedef struct run {
    uint32_t first;
} run;

/* ---- Making steps ---------------------------------------------------------------------------- */

static void push_step(historian *h, step step, origin_action action, const void *value) {
    step.origin.action = action;
    step.value = value;
    (void)vec_push(h->heap, &h->steps, step);
}

/* Adds what `step.edit` does to a value that starts as `initial` if it is absent. */
static void push_edit(historian *h, run run, step step, const type *type, const void *initial) {
    const edit *edit = step.edit;
    bool absent = h->steps.count == run.first || vec_last(&h->steps)->origin.action == REMOVES;
    if (edit->resets)
        push_step(h, step, RESETS, initial);
    else if (absent && edit->op != EDIT_SET && edit->op != EDIT_REMOVE)
        push_step(h, step, ADDS, initial);

    if (edit->op == EDIT_SET)
        push_step(h, step, SETS, edit_value(h->context.interner, type, edit));
    else if (!edit_is_empty(edit))
        push_step(h, step, edit->op == EDIT_REMOVE ? REMOVES : ADJUSTS, NULL);
}

/* The edit of one child within a MERGE, or NULL. Children come in order, so a step's `value`, which
 * a MERGE has no other use for, keeps the place that the search has reached. */
static const edit *find_nested(const historian *h, step *merge, const type *type, uint32_t key) {
    const edit *next = merge->value ? merge->value : merge->edit + 1,
               *end = edit_after(merge->edit);
    while (next < end && edit_key_order(&h->context, type, next->key, key) < 0)
        next = edit_after(next);
    merge->value = next;
    return next < end && next->key == key ? next : NULL;
}

/* Pushes the run of one child. An optional is no place of its own, so it hands on all its past. */
static run descend(historian *h, run outer, const type *type, uint32_t key) {
    const struct type *child = edit_child_type(type, key);
    const void *initial = type->tag == TYPE_RECORD
                              ? edit_child(&h->context, type, type->initial, key)
                              : child->initial;
    bool hands_on = type->tag == TYPE_OPTIONAL;
    run inner = {h->steps.count};
    for (uint32_t i = outer.first; i < inner.first; i++) {
        step step = h->steps.at[i];
        origin_action action = step.origin.action;
        if (action == ADJUSTS) {
            step.edit = find_nested(h, &h->steps.at[i], type, key);
            if (step.edit) push_edit(h, inner, step, child, initial);
            continue;
        }
        const void *share = edit_child(&h->context, type, step.value, key);
        bool is_own = action == SETS || (hands_on && action != IS_DEFAULT && action != ADDS);
        if (!hands_on) h->steps.count = inner.first;
        if (share && is_own) push_step(h, step, action, share);
        if (share && !is_own) push_step(h, (struct step){0}, IS_DEFAULT, share);
        if (!share && is_own && hands_on) push_step(h, step, REMOVES, NULL);
    }
    return inner;
}

/* ---- Walking --------------------------------------------------------------------------------- */

static void tell(historian *h, run run, story story) {
    story.path = buffer_string(&h->path);
    story.step_count = h->steps.count - run.first;
    story.steps = story.step_count ? h->steps.at + run.first : NULL;
    if (!h->heap->failed) h->listen(h->user, &story);
}

static void walk_value(historian *h, run run, const type *type, const void *value, bool optional);

static void walk_child(historian *h, run outer, const type *type, const void *value, uint32_t key) {
    run inner = descend(h, outer, type, key);
    walk_value(h, inner, edit_child_type(type, key), edit_child(&h->context, type, value, key),
               type->tag == TYPE_OPTIONAL);
    h->steps.count = inner.first;
}

/* `within` is `record`, or a record inside it whose leaves begin at `first_leaf`. */
static void walk_leaves(historian *h, run run, const type *record, const void *value,
                        const type *within, uint32_t first_leaf) {
    size_t above = h->path.size;
    for (uint32_t i = 0; i < within->field_count; i++) {
        const field *field = &within->fields[i];
        buffer_printf(&h->path, ".%s", within->names.at[i]);
        if (field->type->tag == TYPE_RECORD)
            walk_leaves(h, run, record, value, field->type, first_leaf + field->first_leaf);
        else
            walk_child(h, run, record, value, first_leaf + field->first_leaf);
        buffer_cut(&h->path, above);
    }
}

/* The least key that the map has at `row` or later, or that an edit has yet to be searched for. */
static bool next_key(historian *h, run run, const type *map, children rows, uint32_t row,
                     uint32_t *key) {
    bool found = row < rows.rows && key_pack(h->context.interner, map->fields->type,
                                             child_at(rows, row, rows.fields), key);
    for (uint32_t i = run.first; i < h->steps.count; i++) {
        const step *step = &h->steps.at[i];
        if (step->origin.action != ADJUSTS) continue;
        const edit *next = step->value ? step->value : step->edit + 1;
        if (next == edit_after(step->edit)) continue;
        if (!found || edit_key_order(&h->context, map, next->key, *key) < 0) *key = next->key;
        found = true;
    }
    return found;
}

/* It takes in the keys that have been removed since the map was last replaced. */
static void walk_keys(historian *h, run all, const type *map, const void *value) {
    const type *key_type = map->fields->type;
    children rows = value_children(h->context.interner, map, value);
    run live = all;
    for (uint32_t i = all.first; i < h->steps.count; i++)
        if (h->steps.at[i].origin.action != ADJUSTS) live.first = i;

    size_t above = h->path.size;
    for (uint32_t row = 0, key = 0; !h->heap->failed && next_key(h, live, map, rows, row, &key);) {
        uint64_t bytes = key_unpack(h->context.interner, key_type, key);
        short_text space;
        add_key_step(&h->path, key_type->ops->spell(&h->context, key_type, &bytes, &space));
        walk_child(h, live, map, value, key);
        buffer_cut(&h->path, above);

        row += edit_child(&h->context, map, value, key) != NULL;
        for (uint32_t i = live.first; i < h->steps.count; i++) {
            step *step = &h->steps.at[i];
            const edit *used =
                step->origin.action == ADJUSTS ? find_nested(h, step, map, key) : NULL;
            if (used) step->value = edit_after(used);
        }
    }
}

static void walk_value(historian *h, run run, const type *type, const void *value, bool optional) {
    if (value && type->tag == TYPE_OPTIONAL) {
        walk_child(h, run, type, value, 0);
        return;
    }
    bool has_inside =
        value && type_is(type, TYPE_BIT(TYPE_RECORD) | TYPE_BIT(TYPE_VARIANT) | TYPE_BIT(TYPE_MAP));
    tell(h, run,
         (story){.type = type,
                 .value = value,
                 .sort = has_inside ? OF_CONTAINER : OF_LEAF,
                 .optional = optional});
    if (!has_inside) return;
    if (type->tag == TYPE_RECORD) walk_leaves(h, run, type, value, type, 0);
    if (type->tag == TYPE_MAP) walk_keys(h, run, type, value);
    if (type->tag != TYPE_VARIANT) return;
    uint32_t chosen = load_u32(value);
    const field *record = &type->fields[chosen];
    walk_leaves(h, descend(h, run, type, chosen), record->type,
                (const char *)value + record->offset, record->type, 0);
}

/* ---- The groups of a prototype --------------------------------------------------------------- */

typedef struct group {
    const char *component;
    uint32_t order;
    step step;
} group;

typedef struct group_list {
    historian *historian;
    uint32_t proto;
    VEC(group) groups;
} group_list;

static void add_group(group_list *list, uint32_t owner, const edit *head, origin_stage stage) {
    const store *store = list->historian->store;
    bool mixed = store->protos.at[owner].mixed_in && !proto_is(store, list->proto, owner);
    (void)vec_push(
        list->historian->heap, &list->groups,
        (group){store_component(store, head->key)->name, list->groups.count,
                .step = {{.owner = {owner}, .stage = stage, .by_mixin = mixed}, head, NULL}});
}

static void add_traced(void *list, uint32_t owner, const edit *head, bool from_play) {
    add_group(list, owner, head, from_play ? FROM_PLAY : FROM_FILE);
}

static bool is_lifted(const proto *shown, const proto *wearer, uint32_t component) {
    if (!wearer->look->known) return false;
    VEC_EACH (const uint32_t, revealed, &wearer->look->reveals)
        if (*revealed == component) return true;
    return component == KIN_ID_Name &&
           (groups_rename(&shown->play) || groups_rename(&wearer->play));
}

static void add_look(group_list *list) {
    const store *store = list->historian->store;
    const proto *protos = store->protos.at;
    uint32_t wearer = proto_wearer(store, list->proto);
    if (!wearer) return;
    GROUPS_EACH(head, &protos[wearer].look->edits)
    if (!is_lifted(&protos[list->proto], &protos[wearer], head->key))
        add_group(list, wearer, head, FROM_LOOK);
}

static int compare_groups(const void *first, const void *second) {
    const group *a = first, *b = second;
    int by_name = component_order(a->component, b->component);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

static void walk_component(historian *h, const group *groups, uint32_t count, const row *row) {
    uint32_t number = groups->step.edit->key;
    const type *record = store_component(h->store, number)->type;
    const void *value = row_find(row, number);
    run all = {h->steps.count = 0};
    for (uint32_t i = 0; i < count; i++) push_edit(h, all, groups[i].step, record, record->initial);
    buffer_cut(&h->path, 0);
    buffer_add_string(&h->path, groups->component);
    tell(h, all, (story){.type = record, .value = value, .sort = OF_COMPONENT});
    if (value) walk_leaves(h, all, record, value, record, 0);
}

void history_tell(heap *heap, const store *store, uint32_t proto, bool as_shown,
                  story_listener *listen, void *user) {
    historian h = {heap,        store, store_context(store), .path.heap = heap, .listen = listen,
                   .user = user};
    group_list list = {.historian = &h, .proto = proto};
    heap->failed |= !proto_trace(store, proto, add_traced, &list);
    if (as_shown) add_look(&list);
    const group *groups = list.groups.at;
    uint32_t count = list.groups.count;
    if (count) qsort(list.groups.at, count, sizeof *groups, compare_groups);
    const row *row = as_shown ? store->protos.at[proto].shown : store->protos.at[proto].truth;
    for (uint32_t first = 0, end = 0; first < count && !heap->failed; first = end) {
        while (end < count && groups[end].component == groups[first].component) end++;
        walk_component(&h, groups + first, end - first, row);
    }
    heap->failed |= store->heap->failed;
    vec_free(heap, &list.groups);
    vec_free(heap, &h.steps);
    buffer_free(&h.path);
}
