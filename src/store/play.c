/* A prototype's edits from play. A new group folds into those before it, so they stay few; and only
 * the end of the list is looked at or changed, so those that cannot fold slow nothing. */
#include "store/draft.h"

/* The latest group of this component before `end`, or NULL. */
static const edit *previous_group(const edit_list *play, const edit *end, uint32_t component) {
    if (end < play->at + play->count && end->is_first) return NULL;
    while (end > play->at)
        if ((--end)->is_head && end->key == component) return end;
    return NULL;
}

static bool removes_any(const edit_list *group) {
    VEC_EACH (const edit, change, group)
        if (change->op == EDIT_REMOVE || change->op == EDIT_SPLICE) return true;
    return false;
}

/* A fold that rounds has all the edits applied again, so in a long list it waits until that
 * doubles. */
static bool may_round(const edit_list *play, const edit_list *group) {
    enum { FEW_EDITS = 256 };
    return play->count < FEW_EDITS || ((play->count + group->count) ^ play->count) > play->count;
}

/* Folds `earlier` into `group`. Before the first group, a prototype that is no mixin has one value.
 */
static bool fold_group(store *store, uint32_t number, const edit *earlier, bool first,
                       edit_list *group, bool *rounded) {
    const type *type = store_component(store, earlier->key)->type;
    draft draft;
    draft_init(&draft, store, WARN_OF_NONE);
    const void *start = NULL;
    if (first && !store->protos.at[number].mixed_in && removes_any(group) &&
        draft_before_play(&draft, number))
        start =
            draft_value(&draft, earlier->key) ? draft_value(&draft, earlier->key) : type->initial;

    edit_list folded = {0};
    folder folder = {.context = &draft.context, .edits = &folded};
    bool ok = edit_fold(&folder, type, earlier, group->at, start) &&
              (!folder.rounded || *rounded || may_round(&store->protos.at[number].play, group));
    *rounded |= ok && folder.rounded;
    vec_free(store->heap, ok ? group : &folded);
    if (ok) *group = folded;
    draft_free(&draft);
    return ok;
}

static bool keep_others(heap *heap, const edit_list *play, uint32_t component,
                        play_change *change) {
    const edit_list rest = {.at = play->at ? play->at + change->start : NULL,
                            .count = play->count - change->start};
    GROUPS_EACH(head, &rest)
    if (head->key != component && !edit_copy(heap, &change->tail, head)) return false;
    return true;
}

bool play_plan_group(store *store, uint32_t number, const edit *head, play_change *change) {
    const edit_list *play = &store->protos.at[number].play;
    *change = (play_change){.start = play->count};
    edit_list group = {0};
    bool ok = edit_copy(store->heap, &group, head), rounded = false;
    const edit *earlier =
        play->count ? previous_group(play, play->at + play->count, head->key) : NULL;
    while (ok && earlier) {
        const edit *before = previous_group(play, earlier, head->key);
        if (!fold_group(store, number, earlier, !before, &group, &rounded)) break;
        change->start = (uint32_t)(earlier - play->at);
        earlier = before;
    }
    if (ok) group.at->is_first = !earlier;
    change->latest = rounded ? NULL : head;
    ok = !store->heap->failed && keep_others(store->heap, play, head->key, change) &&
         edit_copy(store->heap, &change->tail, group.at);
    vec_free(store->heap, &group);
    return ok;
}

bool play_plan_revert(store *store, uint32_t number, uint32_t component, play_change *change) {
    *change = (play_change){0};
    return keep_others(store->heap, &store->protos.at[number].play, component, change);
}

bool play_swap(heap *heap, edit_list *play, play_change *change) {
    edit_list *tail = &change->tail;
    uint32_t old_count = play->count - change->start, count = tail->count;
    if (count > old_count ? !vec_reserve(heap, play, count - old_count)
                          : !vec_reserve(heap, tail, old_count - count))
        return false;
    for (uint32_t i = 0; i < count || i < old_count; i++) {
        edit held;
        memcpy(&held, &tail->at[i], sizeof held);
        memcpy(&tail->at[i], &play->at[change->start + i], sizeof held);
        memcpy(&play->at[change->start + i], &held, sizeof held);
    }
    play->count = change->start + count;
    tail->count = old_count;
    return true;
}
