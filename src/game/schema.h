/* The game's components and kinds. data/starter/schema.json declares the same ones as data, and
 * says what each field means. */
#ifndef GAME_SCHEMA_H
#define GAME_SCHEMA_H

#include <kindred.h>

/* clang-format off */
#define Mood_VALUES(V)    V(asleep) V(hunting)
#define Slot_VALUES(V)    V(weapon) V(body) V(shield) V(head) V(ring)
#define Aim_VALUES(V)     V(self) V(nearest) V(all)
#define Outcome_VALUES(V) V(playing) V(died) V(won)
#define Element_VALUES(V) V(plain) V(fire) V(cold)

#define Effect_CASES(V) V(heal) V(harm) V(afflict) V(toughen) V(strengthen) V(sharpen) V(harden) \
                        V(identify) V(forget) V(map) V(teleport) V(polymorph) V(summon) V(imbue) \
                        V(uncurse) V(maybe)
#define Effect_heal_FIELDS(F)       F(dice, amount)
#define Effect_harm_FIELDS(F)       F(dice, amount) F(Element, element)
#define Effect_afflict_FIELDS(F)    F(dice, amount) F(proto, what)
#define Effect_toughen_FIELDS(F)    F(dice, amount)
#define Effect_strengthen_FIELDS(F) F(dice, amount)
#define Effect_sharpen_FIELDS(F)    F(dice, amount)
#define Effect_harden_FIELDS(F)     F(dice, amount)
#define Effect_identify_FIELDS(F)
#define Effect_forget_FIELDS(F)
#define Effect_map_FIELDS(F)
#define Effect_teleport_FIELDS(F)
#define Effect_polymorph_FIELDS(F)  F(proto, what)
#define Effect_summon_FIELDS(F)     F(dice, amount) F(proto, what)
#define Effect_imbue_FIELDS(F)      F(Slot, slot) F(proto, what)
#define Effect_uncurse_FIELDS(F)
#define Effect_maybe_FIELDS(F)      F(u8, chance, "max": 100) F(list, then, Effect)

#define Message_FIELDS(F) F(text, text) F(u32, turn)

#define Glyph_FIELDS(F)     F(text, symbol, "default": "?") F(text, color, "default": "white")
#define Health_FIELDS(F)    F(i32, hp, "default": 10, "min": 0, "max": 9999) \
                            F(i32, max, "default": 10, "min": 1, "max": 9999)
#define Stats_FIELDS(F)     F(i32, power, "min": -999, "max": 999) \
                            F(i32, armor, "min": -999, "max": 999) \
                            F(i32, dodge, "min": -999, "max": 999) \
                            F(i32, speed, "min": -999, "max": 999) \
                            F(i32, regen, "min": -999, "max": 999) \
                            F(i32, stagger, "min": -999, "max": 999)
#define Resist_FIELDS(F)    F(Resists, to)
#define Brand_FIELDS(F)     F(list, effects, Effect)
#define Brain_FIELDS(F)     F(enum, mood, Mood) F(u8, energy)
#define Bounty_FIELDS(F)    F(u16, xp)
#define Special_FIELDS(F)   F(text, verb) F(u8, chance, "max": 100) F(u8, range, "default": 1) \
                            F(list, effects, Effect)
#define Boss_FIELDS(F)
#define Career_FIELDS(F)    F(u8, level, "default": 1) F(u32, xp) F(u32, gold) \
                            F(u8, step, "default": 10, "min": 1) F(u8, growth)
#define Inventory_FIELDS(F) F(u8, slots, "default": 20, "max": 20)
#define Stack_FIELDS(F)     F(i32, count, "default": 1, "min": 1, "max": 9999)
#define Gear_FIELDS(F)      F(enum, slot, Slot)
#define Grants_FIELDS(F)    F(list, mixins, proto)
#define Cursed_FIELDS(F)
#define Magic_FIELDS(F)     F(text, verb) F(enum, aim, Aim) F(list, effects, Effect)
#define Treasure_FIELDS(F)  F(u16, gold)
#define Prize_FIELDS(F)
#define Timer_FIELDS(F)     F(i32, turns)
#define Worn_FIELDS(F)      F(u8, blows)
#define Tile_FIELDS(F)      F(bool, solid) F(bool, opaque) F(i8, stairs, "min": -1, "max": 1) \
                            F(proto, becomes, "of": "terrain")
#define Layout_FIELDS(F)    F(text, map) \
                            F(proto, wall, "of": "terrain") F(proto, ground, "of": "terrain") \
                            F(proto, door, "of": "terrain") F(proto, decor, "of": "terrain") \
                            F(u8, erosion, "max": 100) F(u8, monsters) F(u8, items) \
                            F(list, vaults, text)
#define Campaign_FIELDS(F)  F(proto, hero) F(list, floors, proto) F(text, opening) F(text, ending)
#define Run_FIELDS(F)       F(u32, turn) F(u8, depth) F(u8, deepest) F(bool, explore) \
                            F(enum, outcome, Outcome) F(text, notice) F(list, log, Message)

#define Creature_REQUIRES(R)  R(Name) R(Glyph) R(Health) R(Stats)
#define Hero_REQUIRES(R)      R(Name) R(Glyph) R(Health) R(Stats) R(Inventory) R(Career)
#define Item_REQUIRES(R)      R(Name) R(Glyph) R(Stack)
#define Container_REQUIRES(R) R(Name) R(Inventory)
#define Condition_REQUIRES(R) R(Name) R(Glyph) R(Stats) R(Timer)

#define COMPONENTS(C) C(Glyph) C(Health) C(Stats) C(Resist) C(Brand) C(Brain, "policy": "copy") \
                      C(Bounty) C(Special) C(Boss) C(Career) C(Inventory) C(Stack) C(Gear) \
                      C(Grants) C(Cursed) C(Magic) C(Treasure) C(Prize) C(Timer, "policy": "copy") \
                      C(Worn, "policy": "instance") C(Tile) C(Layout) C(Campaign) \
                      C(Run, "policy": "instance")
#define KINDS(K)      K(Creature) K(Hero) K(Item) K(Container) K(Condition)
#define ENUMS(E)      E(Mood) E(Slot) E(Aim) E(Outcome)
#define RECORDS(R)    R(Message)
#define TYPES(T)      T(enum, Element, "open": true) T(map, Resists, Element, i32) \
                      T(variant, Effect, "tag": "does")
/* clang-format on */

KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS, TYPES)

#endif
