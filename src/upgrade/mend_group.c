/* Mending one group of edits. */
#include "type/hold.h"
#include "type/number.h"
#include "upgrade/mend.h"

void edits_erase(edit_list *edits, uint32_t index) {
    edit *gone = &edits->at[index];
    uint32_t count = (uint32_t)(edit_after(gone) - gone);
    for (edit *outer = edits->at; outer < gone; outer++)
        if (edit_after(outer) > gone) outer->operand.nested -= count;
    edits->count -= count;
    memmove(gone, gone + count, (edits->count - index) * sizeof *gone);
}

bool group_override(const value_context *context, edit_list *edits, uint32_t head,
                    const edit *other) {
    const edit *old = &edits->at[head];
    edit_list result = {0};
    bool ok = true;
    GROUPS_EACH(group, edits) {
        if (group != old) {
            ok = ok && edit_copy(context->heap, &result, group);
            continue;
        }
        uint32_t made = result.count;
        ok = ok && vec_push(context->heap, &result, *old);
        NESTED_EACH(change, old) {
            if (!group_leaf(other, change->key))
                ok = ok && edit_copy(context->heap, &result, change);
        }
        NESTED_EACH(change, other) ok = ok && edit_copy(context->heap, &result, change);
        ok =
            ok && edit_close(context, context->schema->components.at[old->key].type, &result, made);
    }
    vec_free(context->heap, ok ? edits : &result);
    if (ok) *edits = result;
    return ok;
}

/* ---- Edits that fail ------------------------------------------------------------------------- */

typedef struct failed_edit {
    const edit *edit;
    message why;
} failed_edit;

static void note_failed_edit(void *user, severity severity, const edit *edit, const char *text) {
    failed_edit *failed = user;
    if (severity != SEVERITY_ERROR || failed->edit) return;
    failed->edit = edit;
    strncat(failed->why.text, text, sizeof failed->why.text - 1);
}

/* Goes down from an edit, and the value and type that it is for, to the same for one within it. */
static const void *value_under(const value_context *context, const edit *outer, const edit *inner,
                               const type **type, const void *value) {
    const void *initial = (*type)->initial;
    for (;;) {
        if (!value || outer->resets) value = initial;
        if (outer == inner) return value;
        for (outer++; edit_after(outer) <= inner;) outer = edit_after(outer);
        const struct type *child = edit_child_type(*type, outer->key);
        initial = (*type)->tag == TYPE_RECORD
                      ? edit_child(context, *type, (*type)->initial, outer->key)
                      : child->initial;
        value = edit_child(context, *type, value, outer->key);
        *type = child;
    }
}

/* `edge` gets the nearest that a number or dice can come to the result of a relative edit. */
static void adjust_to_edge(adjustment change, const type *type, const void *start, void *edge) {
    if (type->tag != TYPE_DICE) {
        number_hold_in_type(type, adjustment_result(change, type, load_number(type, start)), edge);
        return;
    }
    kin_dice dice;
    memcpy(&dice, start, sizeof dice);
    dice.bonus = change.add < 0 ? -KIN_MAX_DICE_BONUS : KIN_MAX_DICE_BONUS;
    memcpy(edge, &dice, sizeof dice);
}

/* The edit itself, or the outermost MERGE that does nothing but lead to it. */
static uint32_t outermost_for(const edit_list *edits, uint32_t index) {
    const edit *inner = &edits->at[index], *end = edit_after(inner);
    while (!inner[-1].is_head && !inner[-1].resets && edit_after(inner - 1) == end) inner--;
    return (uint32_t)(inner - edits->at);
}

static bool give_way(store *store, const char *subject, edit_list *edits, uint32_t head,
                     const failed_edit *failed, const void *value) {
    uint32_t index = (uint32_t)(failed->edit - edits->at);
    edit *change = &edits->at[index];
    if (change->op != EDIT_ADJUST) {
        report_warning(store->report, change->at,
                       "%s: %s; the edit is dropped. To keep it, let the data have what it edits",
                       subject, failed->why.text);
        edits_erase(edits, outermost_for(edits, index));
        return true;
    }
    value_context context = store_context(store);
    const type *type = store_component(store, edits->at[head].key)->type;
    const void *start = value_under(&context, &edits->at[head], change, &type, value);
    uint64_t edge[2];
    adjust_to_edge(edit_adjustment(store->interner, change), type, start, edge);
    report_warning(store->report, change->at,
                   "%s: %s; the edit now sets it to %s. To keep the edit, give the field a wider "
                   "type, or another value to start from",
                   subject, failed->why.text, value_excerpt(&context, type, edge).text);
    return edit_set_value(store->interner, type, edge, change);
}

bool mend_group(store *store, const char *subject, edit_list *edits, uint32_t head, void *value) {
    size_t size = store->storages[edits->at[head].key].size;
    value_context context = store_context(store);
    context.budget = NULL; /* resolving the result is charged */
    void *trial = heap_resize(store->heap, NULL, 1, size);
    while (trial) {
        failed_edit failed = {0};
        editor editor = {.context = &context, .complain = note_failed_edit, .user = &failed};
        group_apply(&editor, &edits->at[head], memcpy(trial, value, size));
        if (!failed.edit) memcpy(value, trial, size);
        if (!failed.edit || !give_way(store, subject, edits, head, &failed, value)) break;
    }
    heap_free(store->heap, trial);
    return !store->heap->failed;
}

/* ---- Bounds and kinds ------------------------------------------------------------------------ */

void warn_of_bound(store *store, const char *subject, const leaf *leaf, const void *value,
                   const void *held) {
    value_context context = store_context(store);
    message why;
    if (value_in_bounds(&context, leaf->type, (const char *)value + leaf->offset, leaf->path, &why))
        return;
    report_warning(store->report, NOWHERE,
                   "%s: %s; %s is now %s. To choose otherwise, widen the bound, or change what it "
                   "inherits",
                   subject, why.text, leaf->path,
                   value_excerpt(&context, leaf->type, (const char *)held + leaf->offset).text);
}

void warn_of_removal(store *store, const char *subject, const kind *kind, uint32_t component) {
    const char *name = store_component(store, component)->name;
    report_warning(store->report, NOWHERE,
                   "%s: its removal of %s is undone, since a %s now requires that. To choose "
                   "otherwise, take %s out of what %s requires",
                   subject, name, kind->name, name, kind->name);
}

/* Appends the edit that gives a leaf its held value, wherever it starts from. */
static bool set_leaf(const value_context *context, const component *component, uint32_t number,
                     const char *held, edit_list *edits) {
    const leaf *leaf = &component->leaves[number];
    uint32_t made = edits->count;
    if (!edit_between(context, leaf->type, (const char *)component->type->initial + leaf->offset,
                      held + leaf->offset, number, edits))
        return false;
    edits->at[made].resets = edits->at[made].op == EDIT_MERGE;
    return true;
}

/* `value` is the group's result. */
static bool hold_group(store *store, const char *subject, edit_list *edits, uint32_t head,
                       const char *value) {
    value_context context = store_context(store);
    uint32_t number = edits->at[head].key;
    const component *component = store_component(store, number);
    edit_list fix = {0};
    char *held = heap_copy(store->heap, value, 1, component->type->size);
    bool ok = held && value_hold(&context, component->type, held) &&
              edit_open(store->heap, &fix, number, NOWHERE);
    for (uint32_t i = 0; ok && i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        if (value_equal(store->interner, leaf->type, value + leaf->offset, held + leaf->offset))
            continue;
        warn_of_bound(store, subject, leaf, value, held);
        ok = set_leaf(&context, component, i, held, &fix);
    }
    ok = ok && (fix.count == 1 || (edit_close(&context, component->type, &fix, 0) &&
                                   group_override(&context, edits, head, fix.at)));
    vec_free(store->heap, &fix);
    heap_free(store->heap, held);
    return ok;
}

bool mend_layer(store *store, const char *subject, edit_list *edits, const row *row) {
    const kind *kind = row->kind ? &store->schema.kinds.at[row->kind - 1] : NULL;
    for (uint32_t head = 0; head < edits->count;) {
        uint32_t component = edits->at[head].key;
        if (edits->at[head].op != EDIT_REMOVE) {
            const type *type = store_component(store, component)->type;
            const void *start = row_find(row, component);
            void *value = heap_copy(store->heap, start ? start : type->initial, 1, type->size);
            bool ok = value && mend_group(store, subject, edits, head, value) &&
                      hold_group(store, subject, edits, head, value);
            heap_free(store->heap, value);
            if (!ok) return false;
        } else if (kind && kind_requires(kind, component)) {
            warn_of_removal(store, subject, kind, component);
            edits_erase(edits, head);
            continue;
        }
        head = (uint32_t)(edit_after(&edits->at[head]) - edits->at);
    }
    return true;
}
