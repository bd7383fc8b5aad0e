#include "type/stack.h"

#include "base/scratch.h"
#include "base/sort.h"
#include "type/amount.h"

#include <math.h>

int stacked_order(const void *user, const void *a, const void *b) {
    (void)user;
    uint32_t left = ((const stacked_edit *)a)->key, right = ((const stacked_edit *)b)->key;
    return (left > right) - (left < right);
}

static edit_stack stack_from(edit_stack stack, uint32_t first) {
    return (edit_stack){stack.at + first, stack.count - first};
}

/* An edit that starts afresh does the same however often it applies. */
static uint32_t times_of(const stacked_edit *stacked) {
    return stacked->edit->resets ? 1 : stacked->times;
}

/* ---- Numbers and dice ------------------------------------------------------------------------ */

static number adjust_repeatedly(adjustment change, uint32_t times, const type *type, number value) {
    if (times > 1 && adjustment_is_whole(change) && change.magnitude <= UINT32_MAX &&
        !type_is(type, TYPES_NUMBER - TYPES_INTEGER)) {
        change.add *= times;
        change.magnitude *= times;
        times = 1;
    }
    while (times-- && isfinite(value.real)) {
        value = adjustment_result(change, type, value);
        float narrow; /* each edit rounds, as it does in a prototype */
        if (type->tag == TYPE_F32 && store_number(type, value, &narrow)) value.real = narrow;
    }
    return value;
}

static void stack_adjustments(const interner *interner, edit_stack stack, const type *type,
                              void *value) {
    number start = load_amount(type, value), result = start;
    VEC_EACH (const stacked_edit, stacked, &stack)
        if (stacked->edit->op == EDIT_ADJUST)
            result = adjust_repeatedly(edit_adjustment(interner, stacked->edit), times_of(stacked),
                                       type, result);
    if (isfinite(start.real)) hold_amount(type, result, value);
}

/* ---- What has children ----------------------------------------------------------------------- */

/* Appends the SET or the REMOVE that a child's edits come to. */
static bool stack_child(const value_context *context, edit_stack stack, const type *type,
                        const void *origin, const void *value, edit_list *outcome) {
    uint32_t key = stack.at->key, first = stack.count;
    const struct type *child = edit_child_type(type, key);
    const void *old = edit_child(context, type, value, key);
    if (!old && !type_is(type, TYPE_BIT(TYPE_MAP) | TYPE_BIT(TYPE_OPTIONAL))) return true;
    while (first > 0 && stack.at[first - 1].edit->op != EDIT_REMOVE) first--;
    if (first == stack.count)
        return vec_push(context->heap, outcome, (edit){.key = key, .op = EDIT_REMOVE});
    if (first > 0) old = NULL;

    const void *twin = old && origin ? edit_child(context, type, origin, key) : NULL;
    if (old && origin && !twin) twin = child->initial;
    const void *initial =
        type->tag == TYPE_RECORD ? edit_child(context, type, type->initial, key) : child->initial;
    edit set = {.key = key};
    scratch memory;
    void *result = scratch_take(context->heap, &memory, child->size);
    bool ok = result &&
              stack_apply(context, stack_from(stack, first), child, initial, twin,
                          memcpy(result, old ? old : initial, child->size)) &&
              edit_set_value(context->interner, child, result, &set) &&
              vec_push(context->heap, outcome, set);
    scratch_free(context->heap, &memory);
    return ok;
}

/* Each child gets a stack of its own, and one MERGE puts all the results in place. */
static NOINLINE void stack_merges(const value_context *context, edit_stack stack, const type *type,
                                  const void *origin, void *value) {
    heap *heap = context->heap;
    VEC(stacked_edit) nested = {0};
    edit_list outcome = {0};
    VEC_EACH (const stacked_edit, merge, &stack) {
        NESTED_EACH(child, merge->edit) {
            (void)vec_push(heap, &nested,
                           (stacked_edit){child, times_of(merge), merge->count, .key = child->key});
        }
    }
    bool ok = !heap->failed &&
              sort_items(heap, nested.at, nested.count, sizeof *nested.at, stacked_order, NULL) &&
              edit_open(heap, &outcome, 0, NOWHERE);
    for (edit_stack rest = {nested.at, nested.count}; ok && rest.count;)
        ok = stack_child(context, stack_take_key(&rest), type, origin, value, &outcome);
    if (ok && edit_close(context, type, &outcome, 0))
        edit_apply(&(editor){.context = context}, outcome.at, type, TRAIL_START(""), value);
    vec_free(heap, &nested);
    vec_free(heap, &outcome);
}

/* ---- The rest -------------------------------------------------------------------------------- */

/* A wrap or a splice: both edit a handle. */
static NOINLINE void stack_one(const value_context *context, const stacked_edit *stacked,
                               const type *type, void *value) {
    editor editor = {.context = context, .repeats = stacked->count - 1};
    uint32_t times = stacked->edit->op == EDIT_WRAP ? stacked->count > 0 : times_of(stacked);
    while (times--) {
        uint32_t before = load_u32(value);
        if (!edit_apply(&editor, stacked->edit, type, TRAIL_START(""), value) ||
            load_u32(value) == before)
            return;
    }
}

bool stack_apply(const value_context *context, edit_stack stack, const type *type,
                 const void *initial, const void *origin, void *value) {
    for (uint32_t i = stack.count; i-- > 0;) {
        const edit *last = stack.at[i].edit;
        bool sets = last->op == EDIT_SET;
        if (!sets && !last->resets) continue;
        memcpy(value, sets ? edit_value(context->interner, type, last) : initial, type->size);
        stack = stack_from(stack, i + sets);
        origin = NULL;
        break;
    }
    if (type->tag == TYPE_TEXT && origin && load_u32(origin) != load_u32(value)) return true;
    if (stack.count && type_is(type, TYPES_NUMBER | TYPE_BIT(TYPE_DICE))) {
        stack_adjustments(context->interner, stack, type, value);
        return true;
    }
    while (stack.count && !context->heap->failed) {
        uint32_t merges = 0;
        while (merges < stack.count && stack.at[merges].edit->op == EDIT_MERGE) merges++;
        if (merges)
            stack_merges(context, (edit_stack){stack.at, merges}, type, origin, value);
        else
            stack_one(context, stack.at, type, value);
        stack = stack_from(stack, merges ? merges : 1);
    }
    return !context->heap->failed;
}
