/* Numbers of any width, at any address, and the relative edits of them. */
#ifndef TYPE_NUMBER_H
#define TYPE_NUMBER_H

#include "type/ops.h"
#include "json/number.h"

/* trunc(), which would make every program link libm. */
INTERNAL double whole_part(double real);

/* Any number or bool, exactly. */
INTERNAL number load_number(const type *type, const void *value);
INTERNAL number number_from_real(double real);

/* Stores a number in an integer or a bool if it is whole and fits, and the nearest f32 or f64
 * unless a finite number would not stay so. Else it stores nothing, and returns false. */
INTERNAL bool store_number(const type *type, number exact, void *value);

/* Whether `a` <= `b`, which is never so of NaN. */
INTERNAL bool number_at_most(const type *type, const void *a, const void *b);

/* What a type of number holds: "an integer from 0 to 255 (u8)". */
typedef struct range_text {
    char text[96];
} range_text;
INTERNAL range_text range_of(const type *type);

/* The text of a number, bare or in quotes; empty for any other node. */
INTERNAL json_text numeral_of(const reading *reading, const json_node *node);

/* Reads text such as "1 kg 200 g" in a type's units, and writes the sum as a plain number. */
INTERNAL bool units_read(reading *reading, const json_node *node, const type *type, const trail *at,
                         short_text *sum);

/* ---- Relative edits -------------------------------------------------------------------------- */

/* The operand of an ADJUST. A part that is left out has the value that changes nothing: a scale of
 * 1, and an `add` of -0.0. */
typedef struct adjustment {
    double scale, add;
    uint64_t magnitude; /* of `add`, exactly, if it is whole and 64 bits hold it; else 0 */
} adjustment;

static inline bool adjustment_is_idle(adjustment change) {
    return change.scale == 1 && change.add == 0;
}

/* Whether all it does is add a whole number. */
static inline bool adjustment_is_whole(adjustment change) {
    return change.scale == 1 && (change.magnitude != 0 || change.add == 0);
}

INTERNAL adjustment edit_adjustment(const interner *interner, const edit *edit);

/* Makes `edit` an ADJUST. False if memory runs out. */
INTERNAL bool edit_set_adjustment(interner *interner, double scale, number add, edit *edit);

/* What the edit makes of a value of this type, which the type may be unable to hold. */
INTERNAL number adjustment_result(adjustment change, const type *type, number start);

/* Makes `first` add what `second` does too. False if either does more than add. */
INTERNAL bool adjustment_fold(interner *interner, const type *type, const edit *second,
                              edit *first);

/* The `read_edit` and `write_edit` of numbers and dice. */
INTERNAL bool adjustment_read(reading *reading, const json_node *node, const type *type,
                              const trail *at, edit_list *edits);
INTERNAL void adjustment_write(writing *writing, const type *type, const edit *edit);

#endif
