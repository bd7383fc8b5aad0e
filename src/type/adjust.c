/* The relative edit of a number: {"scale": x, "add": n}. */
#include "type/roll.h"

#include <math.h>

adjustment edit_adjustment(const interner *interner, const edit *edit) {
    adjustment change;
    memcpy(&change, interned_items(interner, edit->operand.large).items, sizeof change);
    return change;
}

bool edit_set_adjustment(interner *interner, double scale, number add, edit *edit) {
    /* A fraction too fine for a double is written back without it, so it must act as whole now. */
    if (!add.whole) add = number_from_real(add.real);
    adjustment operand = {scale, add.real, add.whole && !add.huge ? add.magnitude : 0};
    edit->op = EDIT_ADJUST;
    edit->operand.large = intern_list(interner, &operand, 1, sizeof operand);
    return edit->operand.large.bits != 0;
}

/* The sum of two integers, exactly; `huge` if it needs more than 64 bits. */
static number add_exactly(number start, adjustment change) {
    number sum = {.real = start.real + change.add, .negative = start.negative, .whole = true};
    if (start.negative == (change.add < 0)) {
        sum.magnitude = start.magnitude + change.magnitude;
        sum.huge = sum.magnitude < start.magnitude;
    } else if (start.magnitude >= change.magnitude) {
        sum.magnitude = start.magnitude - change.magnitude;
    } else {
        sum.magnitude = change.magnitude - start.magnitude;
        sum.negative = !start.negative;
    }
    if (!sum.huge)
        sum.real = sum.negative && sum.magnitude ? -(double)sum.magnitude : (double)sum.magnitude;
    return sum;
}

/* Half away from zero. Some C libraries' round() gets the double just below a half wrong. */
static double round_to_whole(double real) {
    double whole = whole_part(real);
    return fabs(real - whole) < 0.5 ? whole : whole + copysign(1, real);
}

number adjustment_result(adjustment change, const type *type, number start) {
    bool real = type_is(type, TYPES_NUMBER - TYPES_INTEGER);
    if (!real && adjustment_is_whole(change) && !start.huge) return add_exactly(start, change);
    /* Stored, so that no compiler fuses the two steps, which would round differently. */
    volatile double scaled = start.real * change.scale;
    return real ? (number){.real = scaled + change.add}
                : number_from_real(round_to_whole(scaled + change.add));
}

/* An integer is rounded after each edit, so only whole numbers add up there. */
bool adjustment_fold(interner *interner, const type *type, const edit *second, edit *first) {
    adjustment a = edit_adjustment(interner, first), b = edit_adjustment(interner, second);
    bool real = type_is(type, TYPES_NUMBER - TYPES_INTEGER);
    if (real ? b.scale != 1 : !adjustment_is_whole(a) || !adjustment_is_whole(b)) return false;
    number sum = adjustment_result(
        b, type,
        (number){.real = a.add, .magnitude = a.magnitude, .negative = a.add < 0, .whole = true});
    return isfinite(sum.real) && !sum.huge && edit_set_adjustment(interner, a.scale, sum, first);
}

static bool read_finite(reading *reading, const json_node *node, const type *units, const trail *at,
                        number *value) {
    json_text text = numeral_of(reading, node);
    short_text sum;
    bool parsed = number_parse(text.bytes, text.size, value);
    if (!parsed && units && json_string_of(node)) {
        if (!units_read(reading, node, units, at, &sum)) return false;
        parsed = number_parse(sum.text, strlen(sum.text), value);
        if (parsed && !value->whole && type_is(units, TYPES_INTEGER))
            return value_unwanted(reading, node, at, "an amount that comes to a whole number");
    }
    return (parsed && isfinite(value->real)) ||
           value_unwanted(reading, node, at, "a finite number");
}

NOINLINE bool adjustment_read(reading *reading, const json_node *node, const type *type,
                              const trail *at, edit_list *edits) {
    if (json_type_of(node) != JSON_OBJECT) return edit_read_value(reading, node, type, at, edits);
    if (is_roll(node)) return roll_read(reading, node, type, at, edits);
    static const char *const keys[] = {"scale", "add"};
    const json_node *found[2];
    number scale = {.real = 1}, add = {.real = -0.0};
    bool ok = edit_read_operands(reading, node, keys, at, found);
    if (found[0]) ok &= read_finite(reading, found[0], NULL, TRAIL_FIELD(at, keys[0]), &scale);
    if (found[1])
        ok &= read_finite(reading, found[1], type->units ? type : NULL, TRAIL_FIELD(at, keys[1]),
                          &add);

    edit change = {.at = reading_at(reading, node)};
    return ok && edit_set_adjustment(reading->context.interner, scale.real, add, &change) &&
           vec_push(reading->context.heap, edits, change);
}

static void write_addend(json_writer *json, adjustment change) {
    if (!change.magnitude) {
        json_f64(json, change.add);
    } else if (change.add > 0) {
        json_u64(json, change.magnitude);
    } else if (change.magnitude <= INT64_MAX) {
        json_i64(json, -(int64_t)change.magnitude);
    } else {
        char text[NUMBER_TEXT_SIZE + 1] = "-";
        number_format_u64(change.magnitude, text + 1);
        json_string(json, text);
    }
}

void adjustment_write(writing *writing, const type *type, const edit *edit) {
    if (edit->op == EDIT_ROLL) {
        roll_write(writing, type, edit);
        return;
    }
    json_writer *json = writing->json;
    adjustment change = edit_adjustment(writing->context.interner, edit);
    bool adds = change.add != 0 || !signbit(change.add);
    json_begin_object(json);
    if (change.scale != 1 || !adds) {
        json_key(json, "scale");
        json_f64(json, change.scale);
    }
    if (adds) {
        json_key(json, "add");
        write_addend(json, change);
    }
    json_end_object(json);
}
