/* The C declarations of the game that wrote the saves of format 2. Its packs, in format_2/, declare
 * the rest. Like the saves, neither ever changes. */
#ifndef TESTS_SAVE_FORMAT_2_H
#define TESTS_SAVE_FORMAT_2_H

#include <kindred.h>

#define Damage_VALUES(V) V(cut) V(fire)
#define Span_FIELDS(F) F(u8, low) F(u8, high, "default": 3)
#define Effect_CASES(V) V(sleep) V(heal) V(blink) V(either)
#define Effect_sleep_FIELDS(F)
#define Effect_heal_FIELDS(F) F(dice, amount, "required": true)
#define Effect_blink_FIELDS(F) F(u8, range, "default": 5) F(bool, safe)
#define Effect_either_FIELDS(F) F(list, of, Effect)

#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10, "min": 1)
#define Stats_FIELDS(F) F(i32, power, "max": 100) F(Grams, weight) F(dice, hit) F(Span, reach)
#define Use_FIELDS(F) F(Effect, zap) F(list, effects, Effect) F(MaybeEffect, worn)
#define Traits_FIELDS(F) F(Resists, resists) F(Flags, flags)
#define Guards_FIELDS(F) F(entity, whom)
#define Notes_FIELDS(F) F(json, script)
#define Burns_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health)

#define FORMAT_2_COMPONENTS(C) C(Health) C(Stats) C(Use) C(Traits) C(Guards) C(Notes) C(Burns)
#define FORMAT_2_KINDS(K) K(Creature)
// clang-format off
#define FORMAT_2_TYPES(T) \
    T(enum, Damage, "open": true) \
    T(record, Span) \
    T(variant, Effect, "tag": "does") \
    T(optional, MaybeEffect, Effect) \
    T(map, Resists, Damage, i32) \
    T(set, Flags, text) \
    T(i32, Grams, "units": {"g": 1, "kg": 1000})
// clang-format on
KIN_DECLARE(FORMAT_2_COMPONENTS, FORMAT_2_KINDS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, FORMAT_2_TYPES)

#endif
