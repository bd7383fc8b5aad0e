/* Making one edit of two, so that the edits of a long game do not pile up. */
#include "type/list.h"
#include "type/number.h"
#include "type/wrap.h"

static bool fold_pair(folder *folder, const type *type, const edit *first, const edit *second,
                      const void *start);

static bool fold_into_value(folder *folder, const type *type, const edit *second, edit *set) {
    const value_context *context = folder->context;
    void *value = heap_copy(context->heap, edit_value(context->interner, type, set), 1, type->size);
    bool ok = value &&
              edit_apply(&(editor){.context = context}, second, type, TRAIL_START(""), value) &&
              edit_set_value(context->interner, type, value, set);
    heap_free(context->heap, value);
    return ok;
}

/* Whether a nested edit can go. A field is there in any case, but editing a key makes it. */
static bool is_needless(const folder *folder, const type *type, const edit *edit, bool was_absent) {
    if (type->tag == TYPE_MAP) return edit->op == EDIT_REMOVE && was_absent;
    if (type->tag != TYPE_RECORD || edit->resets) return false;
    if (edit->op == EDIT_SPLICE)
        return !edit->operand.splice.remove.bits && !edit->operand.splice.append.bits;
    return edit_is_empty(edit) ||
           (edit->op == EDIT_ADJUST &&
            adjustment_is_idle(edit_adjustment(folder->context->interner, edit)));
}

static bool fold_children(folder *folder, const type *type, const edit *first, const edit *second,
                          const void *start) {
    const void *child = edit_child(folder->context, type, start, first->key);
    const struct type *within = edit_child_type(type, first->key);
    const void *initial = type->tag == TYPE_RECORD
                              ? edit_child(folder->context, type, type->initial, first->key)
                              : within->initial;
    uint32_t made = folder->edits->count;
    if (!fold_pair(folder, within, first, second,
                   first->resets || (start && !child) ? initial : child))
        return false;
    if (is_needless(folder, type, &folder->edits->at[made], start && !child))
        folder->edits->count = made;
    return true;
}

/* A variant's nested edits are alternatives, so only the cases that both have can stay. */
static bool fold_merges(folder *folder, const type *type, const edit *first, const edit *second,
                        const void *start) {
    uint32_t merge = folder->edits->count - 1;
    const edit *a = first + 1, *b = second + 1;
    while (a < edit_after(first) || b < edit_after(second)) {
        int order = a == edit_after(first) ? 1
                    : b == edit_after(second)
                        ? -1
                        : edit_key_order(folder->context, type, a->key, b->key);
        bool ok = order == 0
                      ? fold_children(folder, type, a, b, start)
                      : type->tag == TYPE_VARIANT ||
                            edit_copy(folder->context->heap, folder->edits, order < 0 ? a : b);
        if (!ok) return false;
        if (order <= 0) a = edit_after(a);
        if (order >= 0) b = edit_after(b);
    }
    folder->edits->at[merge].operand.nested = folder->edits->count - merge - 1;
    return type->tag != TYPE_VARIANT || folder->edits->count > merge + 1;
}

static bool has_counting_wrap(const interner *interner, const edit *outer) {
    for (const edit *within = outer; within < edit_after(outer); within++)
        if (wrap_counts(interner, within)) return true;
    return false;
}

static bool fold_pair(folder *folder, const type *type, const edit *first, const edit *second,
                      const void *start) {
    heap *heap = folder->context->heap;
    uint32_t made = folder->edits->count;
    bool overwrites = second->resets || second->op == EDIT_SET || second->op == EDIT_REMOVE;
    if (overwrites || first->op == EDIT_REMOVE || edit_is_empty(first)) {
        if (!edit_copy(heap, folder->edits, second)) return false;
        if (!overwrites) folder->edits->at[made].resets = first->resets || first->op == EDIT_REMOVE;
        return true;
    }
    if (edit_is_empty(second)) return edit_copy(heap, folder->edits, first);
    if (first->op == EDIT_WRAP ||
        (first->op == EDIT_SET && has_counting_wrap(folder->context->interner, second)))
        return false;
    if ((first->op != EDIT_SET && first->op != second->op) ||
        !vec_push(heap, folder->edits, *first))
        return false;

    edit *folded = vec_last(folder->edits);
    if (first->op == EDIT_SET) return fold_into_value(folder, type, second, folded);
    if (first->op == EDIT_SPLICE) return splice_fold(folder->context, type, second, start, folded);
    if (first->op == EDIT_MERGE) return fold_merges(folder, type, first, second, start);
    folder->rounded |= type_is(type, TYPES_NUMBER - TYPES_INTEGER);
    return adjustment_fold(folder->context->interner, type, second, folded);
}

/* The most edits that `resets`, one within another. */
static uint32_t nested_resets(const edit *edit) {
    uint32_t most = 0;
    NESTED_EACH(child, edit) {
        uint32_t count = child->resets + nested_resets(child);
        if (count > most) most = count;
    }
    return most;
}

static bool discard_bytes(void *user, const char *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

/* A save spells a reset with levels that no reader has counted, and has room to spare for one. */
static NOINLINE bool fits_a_save(const value_context *context, const type *type, const edit *edit) {
    if (nested_resets(edit) < 2) return true;
    json_writer json;
    json_start(&json, discard_bytes, NULL, (json_style){0});
    edit_write(&(writing){.context = *context, .json = &json, .exact = true}, type, edit);
    return !json.failed && json.deepest <= KIN_MAX_VALUE_DEPTH;
}

bool edit_fold(folder *folder, const type *type, const edit *first, const edit *second,
               const void *start) {
    uint32_t count = folder->edits->count;
    if (fold_pair(folder, type, first, second, first->resets ? type->initial : start) &&
        fits_a_save(folder->context, type, &folder->edits->at[count]))
        return true;
    folder->edits->count = count;
    return false;
}
