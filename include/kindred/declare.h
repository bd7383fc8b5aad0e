/* Declaring components, kinds and types in C. Include <kindred.h>, not this file.
 *
 *   #define Mood_VALUES(V)        V(asleep) V(hunting)       (Mood_asleep, Mood_hunting)
 *   #define Span_FIELDS(F)        F(u8, low) F(u8, high)
 *   #define Effect_CASES(V)       V(sleep) V(heal)           (Effect_sleep, Effect_heal)
 *   #define Effect_sleep_FIELDS(F)
 *   #define Effect_heal_FIELDS(F) F(dice, amount)
 *   #define Health_FIELDS(F)      F(i32, hp) F(i32, max, "default": 10, "min": 1)
 *   #define Brain_FIELDS(F)       F(Mood, mood) F(Span, sight) F(Fears, fears)
 *   #define Attack_FIELDS(F)      F(array, resist, f32, 3) F(list, effects, Effect)
 *   #define Flying_FIELDS(F)                                 (a tag, whose value is {0})
 *   #define Creature_REQUIRES(R)  R(Name) R(Health) R(Brain)
 *
 *   #define COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Flying)
 *   #define KINDS(K)      K(Creature)
 *   #define ENUMS(E)      E(Mood)
 *   #define RECORDS(R)    R(Span)
 *   #define TYPES(T)      T(variant, Effect, "tag": "does") T(map, Fears, proto, i32)
 *
 * TYPES also takes T(enum, X), T(record, X), T(set, X, key), T(optional, X, element), and any field
 * as a type of that name: T(i32, Grams, "units": {"kg": 1000}). List a type after those that it
 * holds directly; an enum, a map, a set or an optional may come anywhere.
 *
 * Options are JSON, as in data files. Where there are elements, those other than "default", "doc"
 * and "required" apply to them.
 */
#ifndef KINDRED_DECLARE_H
#define KINDRED_DECLARE_H

#include "generate_tables.h"

/** KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS, TYPES), in a header, declares the types, and the
 *  enum kin_kind. The last four lists are optional. */
#define KIN_DECLARE(...) \
    KIN_CALL_(KIN_DECLARE_, kin, kindred, KIN_KIND_OTHER, __VA_ARGS__, KIN_NO_LISTS_)

/** KIN_DEFINE(name, the same lists), in one source file, defines `const kin_schema name`. */
#define KIN_DEFINE(name, ...) KIN_CALL_(KIN_DEFINE_, name, KIN_NONE_, __VA_ARGS__, KIN_NO_LISTS_)

/** The same two for a *module*, such as an engine or the game on it, whose schema takes in that of
 *  the module `base`. The first module's base is `kindred`. The declaration gives
 *  `extern const kin_schema name`, and the enum name_kind, which starts with KIN_KIND_OTHER_name.
 */
#define KIN_DECLARE_MODULE(name, base, ...)                                                \
    KIN_CALL_(KIN_DECLARE_, name, base, KIN_KIND_OTHER_##name, __VA_ARGS__, KIN_NO_LISTS_) \
    KIN_MODULE_(name, base)
#define KIN_DEFINE_MODULE(name, ...) \
    KIN_CALL_(KIN_DEFINE_, name, KIN_BASE_ROW_, __VA_ARGS__, KIN_NO_LISTS_)

/** kin_kind_of() among the kinds of one module. */
#define kin_kind_in(world, entity, module) kin_kind_in_##module##_(kin_kind_of_(world, entity))

/** Stands for a list that you skip. */
#define KIN_EMPTY_LIST(X)

/** The one built-in component. It is also called `Name`, unless KIN_NO_SHORT_NAME is defined. */
#ifdef KIN_NO_SHORT_NAME
typedef struct kin_Name {
    kin_text text, plural, description;
} kin_Name;
#else
typedef struct Name {
    kin_text text, plural, description;
} Name, kin_Name;
KIN_NAME_COMPONENT_(Name)
#endif
KIN_NAME_COMPONENT_(kin_Name)

#endif
