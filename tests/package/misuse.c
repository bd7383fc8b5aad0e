/* Correct as it stands. test_misuse.sh breaks it in one place at a time, with -D. */
#include <kindred.h>

#define Health_FIELDS(F) F(i32, hp)
#define Weight_FIELDS(F) F(i32, grams)
#define Creature_REQUIRES(R) R(Health)
#define Item_REQUIRES(R) R(Weight)
#define COMPONENTS(C) C(Health) C(Weight)
#define KINDS(K) K(Creature) K(Item)
#define Effect_CASES(V) V(sleep) V(heal)
#define Effect_sleep_FIELDS(F)
#define Effect_heal_FIELDS(F) F(dice, amount)
#define TYPES(T) \
    T(variant, Effect) T(map, Uses, text, Effect) T(set, Flags, text) T(optional, Worn, Effect)
KIN_DECLARE(COMPONENTS, KINDS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, TYPES)

#ifndef MUTATED
#define MUTATED entity
#endif
#ifndef DESTROYED
#define DESTROYED entity
#endif
#ifndef MOVED
#define MOVED entity
#endif
#ifndef SPAWNED
#define SPAWNED proto
#endif
#ifndef WRITABLE
#define WRITABLE kin_mut
#endif
#ifndef ON_VALUES
#define ON_VALUES (void)0
#endif

int use_values(kin_world *world, Uses uses, Flags flags, Worn worn, kin_text key, Effect effect);

int use_values(kin_world *world, Uses uses, Flags flags, Worn worn, kin_text key, Effect effect) {
    uses = kin_with_key(world, uses, Uses, key, effect);
    flags = kin_with_key(world, flags, Flags, key);
    ON_VALUES;
    if (kin_key_count(world, flags, Flags) == 0) return 0;
    switch (effect.tag) {
    case Effect_sleep: return kin_lookup(world, uses, Uses, key) != NULL;
#ifndef FORGET_ITEMS
    case Effect_heal: return kin_optional_get(world, worn, Worn) != NULL;
#endif
    }
    return 0;
}

int use(kin_world *world, kin_proto proto, kin_entity entity, kin_entity level);

int use(kin_world *world, kin_proto proto, kin_entity entity, kin_entity level) {
    kin_spawn(world, SPAWNED);
    kin_move(world, MOVED, level, 1, 1);
    if (kin_mut(world, MUTATED, Health)) WRITABLE(world, entity, Health)->hp = 1;
    kin_destroy(world, DESTROYED);

    switch (kin_kind_of(world, level)) {
    case KIN_KIND_Creature: return 1;
#ifndef FORGET_ITEMS
    case KIN_KIND_Item: return 2;
#endif
    case KIN_KIND_OTHER: break;
    }
    return 0;
}
