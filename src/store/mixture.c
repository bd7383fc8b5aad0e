#include "store/mixture.h"

#include "base/scratch.h"
#include "base/sort.h"
#include "type/hold.h"

value_context mixture_context(const store *store) {
    value_context context = store_context(store);
    context.budget = NULL;
    return context;
}

bool mixture_apply(const value_context *context, edit_stack edits, const component *component,
                   const void *origin, void *value) {
    const leaf *leaf = &component->leaves[edits.at->key];
    void *field = (char *)value + leaf->offset;
    return stack_apply(context, edits, leaf->type,
                       (const char *)component->type->initial + leaf->offset,
                       origin ? (const char *)origin + leaf->offset : NULL, field) &&
           (!type_holds(leaf->type, TYPES_BOUNDED) || value_hold(context, leaf->type, field));
}

void mixture_free(heap *heap, mixture *mixture) {
    row_free(heap, mixture->row);
    vec_free(heap, &mixture->effects);
    vec_free(heap, &mixture->edits);
    vec_free(heap, &mixture->groups);
    *mixture = (struct mixture){0};
}

/* ---- Gathering the groups -------------------------------------------------------------------- */

typedef struct gatherer {
    store *store;
    lineup *lineup;
    VEC(stacked_edit) groups; /* each `key` is a component */
    VEC(stacked_edit) again;  /* those of one dose that apply more than once */
} gatherer;

static bool gather_list(gatherer *gatherer, const edit_list *edits, dose dose, bool once,
                        bool of_name) {
    heap *heap = gatherer->store->heap;
    GROUPS_EACH(head, edits) {
        if ((head->key == KIN_ID_Name) != of_name) continue;
        stacked_edit group = {head, 1, once ? dose.times : 0, dose.mixin, head->key};
        if (!vec_push(heap, &gatherer->groups, group) ||
            (!once && !vec_push(heap, &gatherer->again, group)))
            return false;
    }
    return true;
}

/* Appends the rounds after the first. Those of a component's only group can stand as one. */
static bool gather_again(gatherer *gatherer, uint32_t times) {
    heap *heap = gatherer->store->heap;
    edit_stack rest = {gatherer->again.at, gatherer->again.count};
    if (!sort_items(heap, gatherer->again.at, rest.count, sizeof *rest.at, stacked_order, NULL))
        return false;
    while (rest.count) {
        edit_stack groups = stack_take_key(&rest);
        uint32_t stride = groups.count == 1 ? times - 1 : 1;
        for (uint32_t done = 1; done < times; done += stride)
            VEC_EACH (const stacked_edit, group, &groups)
                if (!vec_push(heap, &gatherer->groups,
                              (stacked_edit){group->edit, stride,
                                             done + stride == times ? times : 0, group->owner,
                                             group->key}))
                    return false;
    }
    gatherer->again.count = 0;
    return true;
}

/* Name is gathered apart from the rest, since for it a secret mixin may not be there at all. */
static bool gather_groups(gatherer *gatherer, const formula *formula, bool of_name) {
    const store *store = gatherer->store;
    lineup *lineup = gatherer->lineup;
    if (!lineup_begin(lineup, store)) return false;
    VEC_EACH (const dose, dose, formula) {
        if (of_name && store->protos.at[dose->mixin].secret && !formula->revealed) continue;
        if (!lineup_of_mixin(lineup, store, dose->mixin, formula->parent)) return false;
        for (uint32_t i = 0; i < lineup->owners.count; i++) {
            const proto *owner = &store->protos.at[lineup->owners.at[i]];
            bool once = dose->times == 1 || lineup->through_parent.at[i];
            if (!gather_list(gatherer, &owner->edits, *dose, once, of_name) ||
                !gather_list(gatherer, &owner->play, *dose, once, of_name))
                return false;
        }
        if (!gather_again(gatherer, dose->times)) return false;
    }
    return true;
}

static bool copy_groups(gatherer *gatherer, edit_list *copies) {
    size_t total = 0;
    VEC_EACH (const stacked_edit, group, &gatherer->groups)
        total += (size_t)(edit_after(group->edit) - group->edit);
    if (!vec_reserve(gatherer->store->heap, copies, total)) return false;
    VEC_EACH (stacked_edit, group, &gatherer->groups) {
        const edit *copy = copies->at + copies->count;
        edit_copy(gatherer->store->heap, copies, group->edit);
        group->edit = copy;
    }
    return true;
}

/* ---- Sorting them into effects --------------------------------------------------------------- */

static bool add_leaf_edits(const store *store, const stacked_edit *group, bool afresh,
                           mixture *mixture) {
    static const edit reset = {.op = EDIT_MERGE, .resets = true};
    uint32_t times = group->edit->resets ? 1 : group->times;
    for (uint32_t i = 0; afresh && i < store_component(store, group->key)->type->leaf_count; i++)
        if (!vec_push(store->heap, &mixture->edits, (stacked_edit){&reset, 1, 0, group->owner, i}))
            return false;
    NESTED_EACH(change, group->edit) {
        if (!vec_push(store->heap, &mixture->edits,
                      (stacked_edit){change, times, group->count, group->owner, change->key}))
            return false;
    }
    return true;
}

static bool add_effect(const store *store, edit_stack groups, mixture *mixture) {
    effect effect = {.component = groups.at->key, .first = mixture->edits.count};
    VEC_EACH (const stacked_edit, group, &groups) {
        bool removes = group->edit->op == EDIT_REMOVE;
        if (!removes &&
            !add_leaf_edits(store, group, effect.remover || group->edit->resets, mixture))
            return false;
        effect.remover = removes ? group->owner : 0;
        if (!removes && !effect.giver) effect.giver = group->owner;
    }
    uint32_t kind = mixture->bare->kind;
    effect.removes = effect.remover &&
                     !(kind && kind_requires(&store->schema.kinds.at[kind - 1], effect.component));
    effect.count = mixture->edits.count - effect.first;
    return (!effect.count || sort_items(store->heap, mixture->edits.at + effect.first, effect.count,
                                        sizeof(stacked_edit), stacked_order, NULL)) &&
           vec_push(store->heap, &mixture->effects, effect);
}

/* ---- The row --------------------------------------------------------------------------------- */

static bool add_mixed_entry(store *store, mixture *mixture, const effect *effect, const row *old) {
    const component *component = store_component(store, effect->component);
    const type *type = component->type;
    const void *bare = row_find(mixture->bare, effect->component), *shared = NULL;
    if (effect->removes || (!bare && !effect->giver)) return true;

    value_context context = mixture_context(store);
    scratch memory;
    void *value = scratch_take(store->heap, &memory, type->size);
    bool ok = value && memcpy(value, bare ? bare : type->initial, type->size);
    for (edit_stack edits = effect_edits(mixture, effect); ok && edits.count;)
        ok = mixture_apply(&context, stack_take_key(&edits), component, NULL, value);
    const void *before = old ? row_find(old, effect->component) : bare;
    if (ok)
        shared = before && value_equal(store->interner, type, before, value)
                     ? row_value_share(before)
                     : row_value_new(store->heap, value, type->size);
    scratch_free(store->heap, &memory);
    if (shared)
        mixture->row->entries[mixture->row->count++] = (struct row_entry){
            shared, (uint16_t)effect->component, .copied = component->policy == POLICY_COPY};
    return shared != NULL;
}

static bool make_mixed_row(store *store, mixture *mixture, const row *old) {
    const row *bare = mixture->bare;
    size_t most = (size_t)bare->count + mixture->effects.count;
    row *row = row_new(store->heap, most);
    if (!row) return false;
    *row = *bare;
    row->count = 0;
    mixture->row = row;
    for (uint32_t next = 0, i = 0; next < bare->count || i < mixture->effects.count;) {
        uint32_t kept = next < bare->count ? bare->entries[next].component : NOT_FOUND;
        if (i < mixture->effects.count && mixture->effects.at[i].component <= kept) {
            next += mixture->effects.at[i].component == kept;
            if (!add_mixed_entry(store, mixture, &mixture->effects.at[i++], old)) return false;
        } else {
            row_value_share(bare->entries[next].value);
            row->entries[row->count++] = bare->entries[next++];
        }
    }
    return true;
}

bool mixture_make(store *store, lineup *lineup, const formula *formula, const row *old,
                  mixture *mixture) {
    *mixture = (struct mixture){.bare = store->protos.at[formula->parent].shown};
    gatherer gatherer = {.store = store, .lineup = lineup};
    bool ok = gather_groups(&gatherer, formula, true) && gather_groups(&gatherer, formula, false) &&
              sort_items(store->heap, gatherer.groups.at, gatherer.groups.count,
                         sizeof(stacked_edit), stacked_order, NULL) &&
              copy_groups(&gatherer, &mixture->groups);
    for (edit_stack rest = {gatherer.groups.at, gatherer.groups.count}; ok && rest.count;)
        ok = add_effect(store, stack_take_key(&rest), mixture);
    vec_free(store->heap, &gatherer.groups);
    vec_free(store->heap, &gatherer.again);
    return ok && make_mixed_row(store, mixture, old);
}
