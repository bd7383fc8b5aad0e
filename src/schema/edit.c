/* Making edits from values, and keeping their operands alive. */
#include "schema/operand.h"

#include <string.h>

enum { NAME_COMPONENT };

static bool is_small(const type *type) {
    return type->size <= sizeof(uint64_t);
}

const void *edit_value(const interner *interner, const type *type, const edit *edit) {
    if (is_small(type)) return &edit->operand.small;
    list_view held = interned_items(interner, edit->operand.large);
    return held.item_size == type->size ? held.items : type->initial;
}

bool edit_set_value(interner *interner, const type *type, const void *value, edit *edit) {
    edit->op = EDIT_SET;
    edit->operand.small = 0;
    if (is_small(type)) {
        memcpy(&edit->operand.small, value, type->size);
        return true;
    }
    edit->operand.large = intern_list(interner, value, 1, type->size);
    return edit->operand.large.bits != 0;
}

adjustment edit_adjustment(const interner *interner, const edit *edit) {
    adjustment change = {.scale = 1, .add = -0.0};
    list_view held = interned_items(interner, edit->operand.large);
    if (held.item_size == sizeof change) memcpy(&change, held.items, sizeof change);
    return change;
}

bool edits_clear_plural(heap *heap, edit_list *edits, uint32_t head) {
    if (edits->at[head].component != NAME_COMPONENT) return true;
    const edit *text = NULL;
    for (uint32_t i = head + 1; i < edits->count; i++) {
        if (edits->at[i].leaf == NAME_PLURAL_LEAF) return true;
        if (edits->at[i].leaf == NAME_TEXT_LEAF) text = &edits->at[i];
    }
    if (!text) return true;
    edit clear = {
        .at = text->at, .component = NAME_COMPONENT, .leaf = NAME_PLURAL_LEAF, .op = EDIT_SET};
    return vec_push(heap, edits, clear);
}

bool edits_between(const value_context *context, uint32_t component, const void *from,
                   const void *to, edit_list *edits) {
    const struct component *edited = &context->schema->components.at[component];
    uint32_t head = edits->count;
    edit next = {.component = (uint16_t)component, .op = EDIT_ADD};
    bool ok = vec_push(context->heap, edits, next);
    for (uint32_t i = 0; ok && i < edited->type->leaf_count; i++) {
        const leaf *part = &edited->leaves[i];
        const char *wanted = (const char *)to + part->offset;
        if (value_equal(context->interner, part->type, (const char *)from + part->offset, wanted))
            continue;
        next.leaf = (uint16_t)i;
        ok = edit_set_value(context->interner, part->type, wanted, &next) &&
             vec_push(context->heap, edits, next);
    }
    if (ok && edits_clear_plural(context->heap, edits, head)) return true;
    edits->count = head;
    return false;
}

void edits_mark(interner *interner, const schema *schema, const edit_list *edits) {
    VEC_EACH (const edit, change, edits) {
        if (edit_is_head(change)) continue;
        const type *edited = edit_leaf(schema, change)->type;
        if (change->op == EDIT_SPLICE) {
            value_mark(interner, edited, &change->operand.splice.remove);
            value_mark(interner, edited, &change->operand.splice.append);
            continue;
        }
        if (change->op == EDIT_ADJUST || !is_small(edited))
            interner_mark_list(interner, change->operand.large);
        if (change->op == EDIT_SET)
            value_mark(interner, edited, edit_value(interner, edited, change));
    }
}
