/* The components and the pack that the store's tests share. Each program includes this once. */
#ifndef TESTS_STORE_CAVE_H
#define TESTS_STORE_CAVE_H

#include "store/fixture.h"

/* clang-format off */
#define Mood_VALUES(V)        V(asleep) V(hunting) V(fleeing)
#define Dice_FIELDS(F)        F(u8, count) F(u16, sides)
#define Health_FIELDS(F)      F(i32, hp) F(i32, max, "default": 10, "min": 1, "max": 999)
#define Stats_FIELDS(F)       F(i32, power) F(f32, speed)
#define Brain_FIELDS(F)       F(enum, mood, Mood) F(entity, target)
#define Turn_FIELDS(F)        F(i32, energy)
#define Flying_FIELDS(F)
#define Atlas_FIELDS(F)       F(array, cells, i32, 100)
#define Satchel_FIELDS(F)     F(i32, capacity)
#define Attack_FIELDS(F)      F(record, dice, Dice) F(list, tags, text) F(proto, ammo, "of": "item")
#define Numbers_FIELDS(F) \
    F(bool, flag) F(i8, i8) F(i16, i16) F(i32, i32) F(i64, i64) \
    F(u8, u8) F(u16, u16) F(u32, u32) F(u64, u64) F(f32, f32) F(f64, f64)
#define Lore_FIELDS(F) \
    F(text, note) F(json, extra) F(list, rolls, Dice) F(array, words, text, 2) \
    F(list, foes, entity) F(array, moods, Mood, 2)
#define Creature_REQUIRES(R)  R(Name) R(Health) R(Brain)
#define Container_REQUIRES(R) R(Satchel)

#define CAVE_COMPONENTS(C) \
    C(Health) C(Stats) C(Brain, "policy": "copy") C(Turn, "policy": "instance") C(Flying) \
    C(Atlas) C(Satchel) C(Attack) C(Numbers) C(Lore)
#define CAVE_KINDS(K)   K(Creature) K(Container)
#define CAVE_ENUMS(E)   E(Mood)
#define CAVE_RECORDS(R) R(Dice)
/* clang-format on */
KIN_DECLARE(CAVE_COMPONENTS, CAVE_KINDS, CAVE_ENUMS, CAVE_RECORDS)
KIN_DEFINE(cave_schema, CAVE_COMPONENTS, CAVE_KINDS, CAVE_ENUMS, CAVE_RECORDS)

/* The pack, with more prototypes or patches; each ends in a comma. */
#define CAVE_WITH(prototypes)                                                                 \
    "{'components': {'Glyph': {'fields': {'symbol': 'text'}}},"                               \
    " 'kinds': {'Scenery': {'requires': ['Glyph']}},"                                         \
    " 'prototypes': {"                                                                        \
    "  'monster': {'abstract': true, 'kind': 'Creature', 'Health': {'hp': 10}, 'Brain': {}}," \
    "  'giant': {'abstract': true, 'Health': {'max': {'scale': 2.5}}},"                       \
    "  'goblin': {'parent': 'monster', 'Stats': {'power': 2, 'speed': 1},"                    \
    "             'Name': {'text': 'goblin', 'plural': 'goblins', 'description': 'Green.'}}," \
    "  'chief': {'parent': 'goblin', 'mixins': ['giant'], 'Stats': {'power': {'add': 3}}},"   \
    "  'bat': {'parent': 'monster', 'Name': {'text': 'bat'}, 'Flying': {},"                   \
    "          'Health': {'hp': 3}, 'Brain': {'mood': 'hunting'}},"                           \
    "  'item': {'abstract': true},"                                                           \
    "  'coin': {'parent': 'item', 'Name': {'text': 'coin', 'plural': 'coins'}},"              \
    "  'chart': {'parent': 'item', 'Atlas': {}},"                                             \
    "  'bag': {'parent': 'item', 'kind': 'Container', 'Satchel': {'capacity': 4}},"           \
    "  'statue': {'kind': 'Scenery', 'Glyph': {'symbol': '&'}}," prototypes "},"              \
    " 'tables': {'loot': {'entries': ['coin']}},"                                             \
    " 'levels': {'cell': {'map': ['.'], 'legend': {'.': 'item'}}}}"
#define CAVE CAVE_WITH("")

static inline void open_cave(void) {
    world_schema = &cave_schema;
    open_world(7);
    stock(CAVE);
}

static inline void *present(const void *value) {
    if (!value) ck_abort_msg("the component is absent");
    return (void *)(uintptr_t)value;
}

/* These fail the test where there is no component. */
#define GET(entity, T) ((const T *)present(kin_get(world, entity, T)))
#define MUT(entity, T) ((T *)present(kin_mut(world, entity, T)))
#define PROTO_GET(id, T) ((const T *)present(kin_proto_get(world, proto(id), T)))

static inline kin_text text_of(const char *string) {
    return kin_text_of(world, string);
}

/* Fills `crowd` with entities of one prototype. An assertion for each would be too slow. */
static inline void spawn_crowd(const char *id, kin_entity *crowd, size_t count) {
    kin_proto parent = proto(id);
    for (size_t i = 0; i < count; i++)
        if (!(crowd[i] = kin_spawn(world, parent)).bits) ck_abort_msg("%s", kin_error(world));
}

/* The statements leave the world's save as it was. */
#define assert_changes_nothing(...) \
    do {                            \
        buffer before = saved();    \
        __VA_ARGS__;                \
        assert_saves_as(&before);   \
        buffer_free(&before);       \
    } while (0)

#endif
