/* The C declarations of the game that wrote saves/format-1.json. Like the save, they never change.
 * Its packs declared two more components, Glyph and Extras. */
#ifndef TESTS_SAVE_FORMAT_1_H
#define TESTS_SAVE_FORMAT_1_H

#include <kindred.h>

#define Mood_VALUES(V) V(asleep) V(hunting) V(fleeing)
#define Dice_FIELDS(F) F(u8, count) F(u8, sides, "default": 6)
#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10, "min": 1, "max": 999)
#define Brain_FIELDS(F) F(enum, mood, Mood) F(entity, target)
#define Attack_FIELDS(F) F(record, dice, Dice) F(array, resist, f32, 3) F(list, tags, text)
#define Signed_FIELDS(F) F(i8, a) F(i16, b) F(i32, c) F(i64, d)
#define Unsigned_FIELDS(F) F(u8, a) F(u16, b) F(u32, c) F(u64, d)
#define Reals_FIELDS(F) F(array, narrow, f32, 7) F(array, wide, f64, 7)
#define Lore_FIELDS(F) F(bool, read) F(proto, about) F(json, notes) F(list, rolls, Dice)
#define Flying_FIELDS(F)
#define Worn_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)

#define FORMAT_1_COMPONENTS(C)                                                            \
    C(Health) C(Brain, "policy": "copy") C(Attack) C(Signed) C(Unsigned) C(Reals) C(Lore) \
                    C(Flying) C(Worn, "policy": "instance")
#define FORMAT_1_KINDS(K) K(Creature)
#define FORMAT_1_ENUMS(E) E(Mood)
#define FORMAT_1_RECORDS(R) R(Dice)
KIN_DECLARE(FORMAT_1_COMPONENTS, FORMAT_1_KINDS, FORMAT_1_ENUMS, FORMAT_1_RECORDS)

#endif
