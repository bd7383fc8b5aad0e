/* Swords, heroes and what can be mixed into them. */
#ifndef TESTS_STORE_ARMOURY_H
#define TESTS_STORE_ARMOURY_H

#include "store/fixture.h"

#define Stats_FIELDS(F) F(i32, power, "min": 0, "max": 100) F(u8, weight)
#define Burns_FIELDS(F)
#define ARMOURY(C) C(Stats) C(Burns)
KIN_DECLARE(ARMOURY)
KIN_DEFINE(armoury, ARMOURY)

#define NO_SOURCE KIN_NO_ENTITY

static inline void mix(kin_entity entity, const char *id) {
    assert_ok(kin_mix(world, entity, proto(id), NO_SOURCE));
}

static inline void unmix(kin_entity entity, const char *id) {
    assert_ok(kin_unmix(world, entity, proto(id), NO_SOURCE));
}

#endif
