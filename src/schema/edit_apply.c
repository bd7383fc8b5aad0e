/* Applying a change to a value. */
#include "base/scratch.h"
#include "schema/operand.h"
#include "schema/scalar.h"
#include "schema/trail.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* ---- Numbers --------------------------------------------------------------------------------- */

/* The sum of two integers, exactly; `huge` if it needs more than 64 bits. */
static number add_exactly(number start, const adjustment *change) {
    number sum = {.real = start.real + change->add, .negative = start.negative, .whole = true};
    if (start.negative == (change->add < 0)) {
        sum.magnitude = start.magnitude + change->magnitude;
        sum.huge = sum.magnitude < start.magnitude;
    } else if (start.magnitude >= change->magnitude) {
        sum.magnitude = start.magnitude - change->magnitude;
    } else {
        sum.magnitude = change->magnitude - start.magnitude;
        sum.negative = !start.negative;
    }
    return sum;
}

static double scale_and_add(double start, const adjustment *change) {
    /* Stored, so that no compiler fuses the two steps, which would round differently. */
    volatile double scaled = start * change->scale;
    return scaled + change->add;
}

static COLD edit_result out_of_range(const value_context *context, const leaf *edited,
                                     const void *value, number result, message *message) {
    char found[NUMBER_TEXT_SIZE + 1] = "-";
    if (result.whole && !result.huge)
        number_format_u64(result.magnitude, found + result.negative);
    else
        number_format_f64(result.real, found);
    trail_message(message, TRAIL_START(edited->path), "wanted %s, but the edit turns %s into %s",
                  range_of(edited->type).text, value_excerpt(context, edited->type, value).text,
                  found);
    return EDIT_FAILED;
}

static edit_result adjust(const value_context *context, const leaf *edited, adjustment change,
                          void *value, message *message) {
    number start = load_number(edited->type, value), result;
    if (type_is_integer(edited->type)) {
        if (change.scale == 1 && adds_whole(&change))
            result = add_exactly(start, &change);
        else
            result = number_from_real(round(scale_and_add(start.real, &change)));
        if (store_integer(edited->type, result, value)) return EDIT_DONE;
    } else {
        result = (number){.real = scale_and_add(start.real, &change)};
        bool overflows = isfinite(start.real) && !isfinite(result.real);
        if (!overflows && store_real(edited->type, result.real, value)) return EDIT_DONE;
    }
    return out_of_range(context, edited, value, result, message);
}

/* ---- Lists ----------------------------------------------------------------------------------- */

/* The elements to remove, as a hash set. */
typedef struct removals {
    const interner *interner;
    const type *element;
    list_view list;
    struct removal {
        uint32_t number; /* in `list`, plus one; 0 where the place is free */
        bool met;
    } * places;
    size_t mask;
} removals;

/* The place of an equal element, or else the free one where it would go. */
static struct removal *find_removal(const removals *set, const void *item) {
    size_t i = (size_t)value_hash(set->interner, set->element, item, 0) & set->mask;
    while (set->places[i].number && !value_equal(set->interner, set->element, item,
                                                 list_item(set->list, set->places[i].number - 1)))
        i = (i + 1) & set->mask;
    return &set->places[i];
}

static bool index_removals(heap *heap, scratch *memory, removals *set) {
    size_t capacity = 1;
    while (capacity < 2 * (size_t)set->list.count) capacity *= 2;
    set->mask = capacity - 1;
    set->places = scratch_take(heap, memory, capacity * sizeof *set->places);
    if (!set->places) return false;
    memset(set->places, 0, capacity * sizeof *set->places);
    for (uint32_t i = 0; i < set->list.count; i++)
        find_removal(set, list_item(set->list, i))->number = i + 1;
    return true;
}

/* Copies the elements that stay, and returns how many. */
static uint32_t copy_kept(const removals *set, list_view old, unsigned char *items) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        struct removal *match = set->list.count ? find_removal(set, list_item(old, i)) : NULL;
        if (match && match->number)
            match->met = true;
        else
            memcpy(items + (size_t)kept++ * old.item_size, list_item(old, i), old.item_size);
    }
    return kept;
}

/* Names the first few elements that were not there to remove. */
static edit_result warn_of_missing(const value_context *context, const leaf *edited,
                                   const removals *set, message *message) {
    char named[sizeof(excerpt) * 2] = "";
    size_t used = 0;
    uint32_t missing = 0, shown = 0;
    for (uint32_t i = 0; i < set->list.count; i++) {
        struct removal *sought = find_removal(set, list_item(set->list, i));
        if (sought->met) continue;
        sought->met = true;
        missing++;
        if (used + sizeof(excerpt) > sizeof named) continue;
        excerpt item = value_excerpt(context, set->element, list_item(set->list, i));
        snprintf(named + used, sizeof named - used, "%s%s", shown++ ? ", " : "", item.text);
        used = strlen(named);
    }
    if (missing == 0) return EDIT_DONE;

    char more[32] = "";
    if (missing > shown) snprintf(more, sizeof more, " and %" PRIu32 " more", missing - shown);
    trail_message(message, TRAIL_START(edited->path),
                  "cannot remove %s%s, which %s not in the list", named, more,
                  missing == 1 ? "is" : "are");
    return EDIT_WARNED;
}

static bool store_list(const value_context *context, const leaf *edited, const void *items,
                       uint32_t count, void *value, message *message) {
    const type *element = edited->type->element;
    if (!list_fits(element, count))
        return trail_message(message, TRAIL_START(edited->path),
                             "wanted at most %" PRIu32 " elements, but the edit makes %" PRIu32,
                             list_limit(element), count);
    kin_list list = intern_list(context->interner, items, count, element->size);
    if (count && !list.bits)
        return trail_message(message, TRAIL_START(edited->path), "out of memory");
    store_u32(value, list.bits);
    return true;
}

static edit_result splice(const value_context *context, const leaf *edited, const edit *change,
                          void *value, message *message) {
    const type *list = edited->type;
    list_view old = value_items(context->interner, list, value);
    if (old.count == 0 && !value_check(context, list, value, edited->path, message))
        return EDIT_FAILED;
    list_view added = value_items(context->interner, list, &change->operand.splice.append);
    removals set = {.interner = context->interner,
                    .element = list->element,
                    .list = value_items(context->interner, list, &change->operand.splice.remove)};

    scratch item_memory, set_memory;
    size_t size = list->element->size;
    unsigned char *items =
        scratch_take(context->heap, &item_memory, ((size_t)old.count + added.count) * size);
    edit_result result = EDIT_FAILED;
    if (index_removals(context->heap, &set_memory, &set) && items) {
        uint32_t kept = copy_kept(&set, old, items);
        if (added.count) memcpy(items + kept * size, added.items, added.count * size);
        if (store_list(context, edited, items, kept + added.count, value, message))
            result = warn_of_missing(context, edited, &set, message);
    } else {
        trail_message(message, TRAIL_START(edited->path), "out of memory");
    }
    scratch_free(context->heap, &set_memory);
    scratch_free(context->heap, &item_memory);
    return result;
}

edit_result edit_apply(const value_context *context, const edit *edit, void *value,
                       message *message) {
    const leaf *edited = edit_leaf(context->schema, edit);
    void *part = (char *)value + edited->offset;
    if (edit->op == EDIT_ADJUST)
        return adjust(context, edited, edit_adjustment(context->interner, edit), part, message);
    if (edit->op == EDIT_SPLICE) return splice(context, edited, edit, part, message);
    memcpy(part, edit_value(context->interner, edited->type, edit), edited->type->size);
    return EDIT_DONE;
}
