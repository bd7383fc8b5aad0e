/* What a spawn entry may leave open until it spawns: a number that is rolled, as {"roll": "2d4"}
 * or {"roll": [2, 8]}, and an entity that is known by its label, as "@boss". */
#ifndef TYPE_ROLL_H
#define TYPE_ROLL_H

#include "type/number.h"

/* The operand of a ROLL, which is never applied: rolls_settle() makes a SET of it. */
typedef struct roll_range {
    number low, high; /* what the dice can give, if it has any */
    kin_dice dice;
} roll_range;

/* Whether an object has the key "roll". */
INTERNAL bool is_roll(const json_node *object);

INTERNAL bool roll_read(reading *reading, const json_node *object, const type *type,
                        const trail *at, edit_list *edits);
INTERNAL void roll_write(writing *writing, const type *field, const edit *edit);

/* Whether a type can hold every result of a ROLL. */
INTERNAL bool roll_fits(const interner *interner, const edit *edit, const type *type);

INTERNAL bool edit_has_roll(const edit *outer);

typedef number roll_chooser(void *user, const roll_range *range);

/* Makes a SET of each ROLL within an edit of this type. */
INTERNAL void rolls_settle(const interner *interner, const type *type, edit *outer,
                           roll_chooser *choose, void *user);

/* A handle that stands for a label has the label's text in its low half, and ones above. */
static inline kin_entity entity_of_label(kin_text label) {
    return (kin_entity){(uint64_t)UINT32_MAX << 32 | label.bits};
}

/* Zero if the handle stands for no label. */
static inline kin_text label_of_entity(kin_entity entity) {
    return (kin_text){entity.bits >> 32 == UINT32_MAX ? (uint32_t)entity.bits : 0};
}

#endif
