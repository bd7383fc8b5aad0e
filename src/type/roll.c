#include "type/roll.h"

#include <math.h>

static roll_range edit_range(const interner *interner, const edit *edit) {
    roll_range range;
    memcpy(&range, interned_items(interner, edit->operand.large).items, sizeof range);
    return range;
}

static bool range_fits(const roll_range *range, const type *type) {
    uint64_t value;
    return type_is(type, TYPES_NUMBER) && store_number(type, range->low, &value) &&
           store_number(type, range->high, &value);
}

bool roll_fits(const interner *interner, const edit *edit, const type *type) {
    roll_range range = edit_range(interner, edit);
    return range_fits(&range, type);
}

bool is_roll(const json_node *object) {
    JSON_EACH (member, object)
        if (strcmp(json_key_of(member), "roll") == 0) return true;
    return false;
}

static bool read_roll_ends(reading *reading, const json_node *list, const type *type,
                           const trail *at, roll_range *range) {
    uint64_t low = 0, high = 0;
    if (json_count(list) != 2) return value_unwanted(reading, list, at, "[min, max]");
    if (!value_read_at(reading, list->child, type, at, &low) ||
        !value_read_at(reading, list->child->next, type, at, &high))
        return false;
    range->low = load_number(type, &low);
    range->high = load_number(type, &high);
    return (number_at_most(type, &low, &high) && isfinite(range->high.real - range->low.real)) ||
           value_unwanted(reading, list, at, "[min, max], both finite, with the smaller first");
}

static bool read_roll_dice(reading *reading, const json_node *node, const type *field,
                           const trail *at, roll_range *range) {
    const type dice = type_of_tag(TYPE_DICE);
    if (!value_read_at(reading, node, &dice, at, &range->dice)) return false;
    double count = range->dice.count;
    range->low = number_from_real(count + range->dice.bonus);
    range->high = number_from_real(count * range->dice.sides + range->dice.bonus);
    return range_fits(range, field) ||
           reading_error(reading, reading_at(reading, node),
                         "%s: wanted %s, found dice that give %.0f to %.0f", trail_spell(at).text,
                         range_of(field).text, range->low.real, range->high.real);
}

NOINLINE bool roll_read(reading *reading, const json_node *object, const type *type,
                        const trail *at, edit_list *edits) {
    static const char *const keys[] = {"roll"};
    const json_node *node = NULL;
    uint32_t errors = reading_errors(reading);
    if (!reading->in_entry || !type_is(type, TYPES_NUMBER))
        return reading_error(reading, reading_at(reading, object),
                             "%s: \"roll\" is for a number that a spawn entry edits",
                             trail_spell(at).text);
    reading_keys(reading, object, trail_spell(at).text, keys, 1, &node);
    if (reading_errors(reading) != errors) return false;

    roll_range range;
    memset(&range, 0, sizeof range);
    if (!(json_type_of(node) == JSON_ARRAY ? read_roll_ends : read_roll_dice)(
            reading, node, type, TRAIL_FIELD(at, keys[0]), &range))
        return false;
    edit rolled = {.at = reading_at(reading, object), .op = EDIT_ROLL};
    rolled.operand.large = intern_list(reading->context.interner, &range, 1, sizeof range);
    return rolled.operand.large.bits && vec_push(reading->context.heap, edits, rolled);
}

static void write_roll_end(writing *writing, const type *type, number end) {
    uint64_t value = 0;
    store_number(type, end, &value);
    value_write(writing, type, &value);
}

void roll_write(writing *writing, const type *field, const edit *edit) {
    roll_range range = edit_range(writing->context.interner, edit);
    json_begin_object(writing->json);
    json_key(writing->json, "roll");
    if (range.dice.count) {
        const type dice = type_of_tag(TYPE_DICE);
        value_write(writing, &dice, &range.dice);
    } else {
        json_begin_array(writing->json);
        write_roll_end(writing, field, range.low);
        write_roll_end(writing, field, range.high);
        json_end_array(writing->json);
    }
    json_end_object(writing->json);
}

bool edit_has_roll(const edit *outer) {
    for (const edit *within = outer; within < edit_after(outer); within++)
        if (within->op == EDIT_ROLL) return true;
    return false;
}

void rolls_settle(const interner *interner, const type *type, edit *outer, roll_chooser *choose,
                  void *user) {
    if (outer->op == EDIT_ROLL) {
        roll_range range = edit_range(interner, outer);
        outer->op = EDIT_SET;
        outer->operand.small = 0;
        store_number(type, choose(user, &range), &outer->operand.small);
    }
    NESTED_EACH(child, outer) {
        rolls_settle(interner, edit_child_type(type, child->key), outer + (child - outer), choose,
                     user);
    }
}
