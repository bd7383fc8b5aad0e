/* Keeping a prototype's edits from play short: however often a field is set, one edit holds it. */
#include "store/store.h"

bool edits_rename(const edit_list *edits) {
    VEC_EACH (const edit, edit, edits)
        if (edit->op == EDIT_SET && edit->component == KIN_ID_Name && edit->leaf == NAME_TEXT_LEAF)
            return true;
    return false;
}

bool play_without(heap *heap, const edit_list *play, uint32_t component, edit_list *result) {
    VEC_EACH (const edit, edit, play)
        if (edit->component != component && !vec_push(heap, result, *edit)) return false;
    return true;
}

/* A group that sets Name.text keeps its plural: without one, it would be read back with "". */
static bool is_plural_of_rename(const edit *change, const edit *end) {
    if (change->component != KIN_ID_Name || change->leaf != NAME_PLURAL_LEAF) return false;
    while (!edit_is_head(change - 1)) change--;
    for (; change < end && !edit_is_head(change); change++)
        if (change->leaf == NAME_TEXT_LEAF) return true;
    return false;
}

static bool is_overwritten(const edit *old, const edit *end, const edit_list *group) {
    if (old->component != group->at[0].component) return false;
    if (group->at[0].op != EDIT_ADD) return true;
    if (edit_is_head(old) || (is_plural_of_rename(old, end) && !edits_rename(group))) return false;
    VEC_EACH (const edit, edit, group)
        if (edit->op == EDIT_SET && edit->leaf == old->leaf) return true;
    return false;
}

/* An ADD with no changes says nothing that a later group of its component does not. */
static void drop_bare_add(edit_list *edits, uint32_t component) {
    if (edits->count && vec_last(edits)->op == EDIT_ADD && vec_last(edits)->component == component)
        edits->count--;
}

bool play_with_group(heap *heap, const edit_list *play, const edit_list *group, edit_list *result) {
    if (!vec_reserve(heap, result, (size_t)play->count + group->count)) return false;
    uint32_t component = group->at[0].component;
    VEC_EACH (const edit, edit, play) {
        if (is_overwritten(edit, play->at + play->count, group)) continue;
        if (edit_is_head(edit)) drop_bare_add(result, component);
        result->at[result->count++] = *edit;
    }
    drop_bare_add(result, component);
    VEC_EACH (const edit, edit, group) result->at[result->count++] = *edit;
    return true;
}
