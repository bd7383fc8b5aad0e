#include "type/rebase.h"

#include "base/sort.h"
#include "type/amount.h"
#include "type/box.h"

#include <math.h>

/* Exact for any two integers of one type. */
static number add_amounts(const type *type, number start, double sign, number amount) {
    return adjustment_result((adjustment){1, sign * amount.real, amount.magnitude}, type, start);
}

static bool same_throw(const void *from, const void *to) {
    kin_dice a, b;
    memcpy(&a, from, sizeof a);
    memcpy(&b, to, sizeof b);
    return a.count == b.count && (a.count == 0 || a.sides == b.sides);
}

/* False if the two have no difference to speak of. */
static NOINLINE bool rebase_amount(const type *type, const void *from, const void *to,
                                   void *value) {
    number difference = add_amounts(type, load_amount(type, to), -1, load_amount(type, from));
    number start = load_amount(type, value);
    if (!isfinite(difference.real) || (type->tag == TYPE_DICE && !same_throw(from, to)))
        return false;
    if (isfinite(start.real)) hold_amount(type, add_amounts(type, start, 1, difference), value);
    return true;
}

/* ---- Lists and sets -------------------------------------------------------------------------- */

/* The elements of a list, from which each can be taken once. */
typedef struct element_bag {
    const interner *interner;
    const type *element;
    rows sorted;
    uint32_t *taken; /* of the elements that equal the one in this place, which is their first */
} element_bag;

static int bag_order(const void *user, const void *a, const void *b) {
    const element_bag *bag = user;
    return value_compare(bag->interner, bag->element, a, b);
}

static bool bag_take(element_bag *bag, const void *element) {
    const rows *sorted = &bag->sorted;
    size_t first =
        sort_search(sorted->bytes, sorted->count, sorted->stride, element, bag_order, bag);
    size_t next = first < sorted->count ? first + bag->taken[first] : first;
    if (next == sorted->count ||
        bag_order(bag, sorted->bytes + next * sorted->stride, element) != 0)
        return false;
    bag->taken[first]++;
    return true;
}

/* Taking all of `to` from a bag of `from` leaves in it what was removed. */
static NOINLINE bool rebase_list(const value_context *context, const type *type, const void *from,
                                 const void *to, void *value) {
    heap *heap = context->heap;
    children before = box_children(context->interner, type, from),
             after = box_children(context->interner, type, to),
             old = box_children(context->interner, type, value);
    element_bag bag = {.interner = context->interner, .element = type_element(type)};
    rows added, result;
    bag.taken = heap_new(heap, before.rows, sizeof *bag.taken);
    rows_begin(heap, &bag.sorted, type, before.rows);
    rows_begin(heap, &added, type, after.rows);
    rows_begin(heap, &result, type, (size_t)old.rows + after.rows);
    for (uint32_t i = 0; !heap->failed && i < before.rows; i++)
        rows_add(&bag.sorted, type, child_at(before, i, before.fields));
    if (!heap->failed &&
        sort_items(heap, bag.sorted.bytes, before.rows, type->stride, bag_order, &bag)) {
        for (uint32_t i = 0; i < after.rows; i++)
            if (!bag_take(&bag, child_at(after, i, after.fields)))
                rows_add(&added, type, child_at(after, i, after.fields));
        for (uint32_t i = 0; i < old.rows; i++)
            if (!bag_take(&bag, child_at(old, i, old.fields)))
                rows_add(&result, type, child_at(old, i, old.fields));
        for (uint32_t i = 0; i < added.count && result.count < box_limit(type); i++)
            rows_add(&result, type, added.bytes + (size_t)i * added.stride);
        box_store(context, type, result.bytes, result.count, value);
    }
    heap_free(heap, bag.taken);
    rows_free(heap, &bag.sorted);
    rows_free(heap, &added);
    rows_free(heap, &result);
    return !heap->failed;
}

/* ---- Maps and optionals ---------------------------------------------------------------------- */

/* An optional is like a map that has at most one key. */
static const void *twin_row(const value_context *context, const type *type, children within,
                            const void *row) {
    uint32_t found = type->tag == TYPE_MAP ? key_find(context, within, row) : 0;
    return found < within.rows ? child_at(within, found, within.fields) : NULL;
}

/* A key that was changed, and that the value lacks, starts from the default. */
static NOINLINE bool rebase_keyed(const value_context *context, const type *type, const void *from,
                                  const void *to, void *value) {
    const field *element = &type->fields[type->field_count - 1];
    children before = box_children(context->interner, type, from),
             after = box_children(context->interner, type, to),
             old = box_children(context->interner, type, value);
    rows result;
    bool ok = rows_begin(context->heap, &result, type, (size_t)old.rows + after.rows);
    for (uint32_t i = 0; ok && i < old.rows; i++) {
        const void *row = child_at(old, i, old.fields);
        if (!twin_row(context, type, before, row) && !twin_row(context, type, after, row))
            rows_add(&result, type, row);
    }
    for (uint32_t i = 0; ok && i < after.rows && result.count < box_limit(type); i++) {
        const unsigned char *row = child_at(after, i, after.fields);
        const unsigned char *was = twin_row(context, type, before, row);
        if (!was) {
            rows_add(&result, type, row);
            continue;
        }
        const void *present = twin_row(context, type, old, row);
        if (!present && value_equal(context->interner, element->type, was + element->offset,
                                    row + element->offset))
            continue;
        unsigned char *added = memcpy(rows_add(&result, type, present), row, element->offset);
        ok = value_rebase(context, element->type, was + element->offset, row + element->offset,
                          added + element->offset);
    }
    ok = ok && box_store(context, type, result.bytes, result.count, value);
    rows_free(context->heap, &result);
    return ok;
}

/* ---- Any type -------------------------------------------------------------------------------- */

static bool rebase_fields(const value_context *context, const type *type, const void *from,
                          const void *to, void *value) {
    children within = value_children(context->interner, type, value);
    CHILDREN_EACH(row, field, within) {
        if (!value_rebase(context, field->type, (const char *)from + field->offset,
                          (const char *)to + field->offset, (char *)value + field->offset))
            return false;
    }
    return true;
}

bool value_rebase(const value_context *context, const type *type, const void *from, const void *to,
                  void *value) {
    if (value_equal(context->interner, type, from, to)) return true;
    if (value_equal(context->interner, type, from, value)) return memcpy(value, to, type->size);
    if (type_is(type, TYPES_NUMBER | TYPE_BIT(TYPE_DICE)) && rebase_amount(type, from, to, value))
        return true;
    if (type_is(type, TYPE_BIT(TYPE_LIST) | TYPE_BIT(TYPE_SET)))
        return rebase_list(context, type, from, to, value);
    if (type_is(type, TYPES_BOXED)) return rebase_keyed(context, type, from, to, value);
    if (type->tag == TYPE_RECORD) return rebase_fields(context, type, from, to, value);
    /* A change within one case says nothing about another. */
    if (type->tag == TYPE_VARIANT && load_u32(from) == load_u32(to))
        return load_u32(value) != load_u32(to) || rebase_fields(context, type, from, to, value);
    return memcpy(value, to, type->size);
}
