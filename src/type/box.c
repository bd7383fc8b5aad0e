#include "type/box.h"

#include <inttypes.h>

children box_children(const interner *interner, const type *type, const void *value) {
    list_view list = interned_items(interner, (kin_list){load_u32(value)});
    return (children){list.items, type->fields, type->field_count,
                      list.item_size == type->stride ? list.count : 0, type->stride};
}

bool box_check(const value_context *context, const type *type, const void *value, const trail *at,
               message *why) {
    kin_list handle = {load_u32(value)};
    if (!handle.bits) return true;
    list_view list = interned_items(context->interner, handle);
    const char *noun = type_tag_name(type->tag), *article = type->tag == TYPE_OPTIONAL ? "an" : "a";
    uint32_t limit = type->tag == TYPE_OPTIONAL ? 1 : box_limit(type);
    if (list.count == 0)
        return trail_message(why, at, "wanted %s %s, found the stale or forged handle %" PRIu32,
                             article, noun, handle.bits);
    if (list.item_size != type->stride)
        return trail_message(
            why, at, "wanted %s %s of %s, of %" PRIu32 " bytes each, found elements of %" PRIu32,
            article, noun, type_tag_name(type_element(type)->tag), type->stride, list.item_size);
    return list.count <= limit ||
           trail_message(why, at, "wanted at most %" PRIu32 " elements, found %" PRIu32, limit,
                         list.count);
}

bool rows_begin(heap *heap, rows *rows, const type *type, size_t most) {
    rows->count = 0;
    rows->stride = type->stride;
    rows->bytes = most <= sizeof rows->few / type->stride
                      ? (unsigned char *)rows->few
                      : heap_resize(heap, NULL, most, type->stride);
    return rows->bytes != NULL;
}

void rows_free(heap *heap, rows *rows) {
    if (rows->bytes != (unsigned char *)rows->few) heap_free(heap, rows->bytes);
}

unsigned char *rows_add(rows *rows, const type *type, const void *row) {
    unsigned char *added = rows->bytes + (size_t)rows->count++ * rows->stride;
    if (row) return memcpy(added, row, rows->stride);
    if (type->field_count > 1) memset(added, 0, rows->stride);
    const field *element = &type->fields[type->field_count - 1];
    memcpy(added + element->offset, element->type->initial, element->type->size);
    return added;
}

bool box_store(const value_context *context, const type *type, void *rows, uint32_t count,
               void *value) {
    if (type->ops->settle) count = type->ops->settle(context, type, rows, count);
    kin_list list = intern_list(context->interner, rows, count, type->stride);
    if (context->heap->failed) return false;
    store_u32(value, list.bits);
    return true;
}

bool box_store_edited(const editor *editor, const edit *edit, const type *type, const trail *at,
                      rows *rows, void *value) {
    if (rows->count > box_limit(type))
        return edit_fails(editor, edit, at,
                          "wanted at most %" PRIu32 " elements, but the edit makes %" PRIu32,
                          box_limit(type), rows->count);
    return edit_spends(editor, edit, at, (uint64_t)rows->count * rows->stride) &&
           box_store(editor->context, type, rows->bytes, rows->count, value);
}

/* An element that names what no longer exists is left out of what is to be removed. */
bool box_convert(converter *converter, const conversion *plan, const void *old, void *value) {
    const value_context *context = &converter->to;
    children within = {.bytes = old, .rows = 1};
    if (!plan->wraps && !conversion_children(converter, plan, old, &within)) return false;
    if (plan->wraps && plan->to->tag == TYPE_OPTIONAL && value_is_null(plan->from, old))
        within.rows = 0;
    if (within.rows > box_limit(plan->to))
        return conversion_refuse_text(converter, plan, "a value", "the list would be too large");

    rows rows;
    bool ok = rows_begin(context->heap, &rows, plan->to, within.rows),
         thins = converter->removing && converter->depth == 1;
    for (uint32_t i = 0; rows.bytes && i < within.rows; i++) {
        if (thins) converter->gone = false;
        converter->cut = false;
        if (value_convert(converter, plan->within[0], within.bytes + (size_t)i * within.stride,
                          rows_add(&rows, plan->to, NULL)))
            continue;
        rows.count--;
        ok &= (thins && converter->gone) || converter->cut;
    }
    converter->cut = false;
    ok = ok && box_store(context, plan->to, rows.bytes, rows.count, value);
    rows_free(context->heap, &rows);
    return ok;
}
