/* A game with components in C. Its earlier versions are written as data, since a save does not say
 * where a component was declared. */
#ifndef TESTS_UPGRADE_PROGRAM_H
#define TESTS_UPGRADE_PROGRAM_H

#include "upgrade/upgraded.h"

#define Mood_VALUES(V) V(fleeing) V(hunting) V(asleep)
#define Health_FIELDS(F) F(i64, max) F(i16, hp) F(u8, regen, "default": 2)
#define Brain_FIELDS(F) F(enum, mood, Mood)
#define Loot_FIELDS(F) F(proto, best) F(list, all, proto) F(text, note) F(entity, owner)
#define Creature_REQUIRES(R) R(Health)
#define GAME_COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Loot)
#define GAME_KINDS(K) K(Creature)
#define GAME_ENUMS(E) E(Mood)
KIN_DECLARE(GAME_COMPONENTS, GAME_KINDS, GAME_ENUMS)
KIN_DEFINE(game, GAME_COMPONENTS, GAME_KINDS, GAME_ENUMS)

#endif
