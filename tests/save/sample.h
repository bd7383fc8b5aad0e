/* A small game that uses every feature, for the tests of saves and of failures, and the fuzzers. */
#ifndef TESTS_SAVE_SAMPLE_H
#define TESTS_SAVE_SAMPLE_H

#include <kindred.h>

#define SAMPLE_PACK "tests/save/sample/first.json"
#define SAMPLE_UPDATE "tests/save/sample/update.json"

#define Mood_VALUES(V) V(asleep) V(hunting)
#define Dice_FIELDS(F) F(u8, count) F(u8, sides)
#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10, "min": 1)
#define Brain_FIELDS(F) F(enum, mood, Mood) F(entity, target)
#define Attack_FIELDS(F) F(record, dice, Dice) F(array, resist, f32, 2) F(list, tags, text)
#define Lore_FIELDS(F) F(bool, read) F(u64, runes) F(f64, age) F(proto, about) F(json, notes)
#define Flying_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)

#define SAMPLE_COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Lore) C(Flying)
#define SAMPLE_KINDS(K) K(Creature)
#define SAMPLE_ENUMS(E) E(Mood)
#define SAMPLE_RECORDS(R) R(Dice)
KIN_DECLARE(SAMPLE_COMPONENTS, SAMPLE_KINDS, SAMPLE_ENUMS, SAMPLE_RECORDS)

/* One source of each program says this. */
#define DEFINE_SAMPLE_SCHEMA \
    KIN_DEFINE(sample_schema, SAMPLE_COMPONENTS, SAMPLE_KINDS, SAMPLE_ENUMS, SAMPLE_RECORDS)

static inline void sample_edit_prototypes(kin_world *world) {
    kin_proto bat = kin_proto_find(world, "bat");
    kin_proto_set_field(world, bat, "Health.max", "{\"add\": 2}");
    kin_proto_rename(world, bat, "cave bat");
    kin_proto_new(world, "pet", bat, KIN_VALUE(Health, {.hp = 1, .max = 3}));
    kin_identify(world, kin_proto_find(world, "cure"));
    kin_call(world, kin_proto_find(world, "bane"), "bad?");
}

/* Loads the pack into an empty world, and plays a little. The labels are "den" for the level,
 * "boss" for an orc with a kit on it, and "pet" for a bat with components of its own. */
static inline bool sample_play(kin_world *world) {
    kin_load_pack(world, SAMPLE_PACK);
    sample_edit_prototypes(world);
    kin_entity dead = kin_create(world), den = kin_level_from(world, "den", 1);
    kin_destroy(world, dead);
    kin_set_label(world, "den", den);
    kin_set_cell_bits(world, den, 1, 1, 200);

    kin_entity pet = kin_spawn_at(world, kin_proto_find(world, "pet"), (kin_place){.level = den});
    kin_set_label(world, "pet", pet);
    kin_rename(world, pet, "Zoë \"\n\"");
    kin_remove(world, pet, Flying);
    kin_set(world, pet, Brain, {Mood_hunting, dead});
    kin_set(world, pet, Lore,
            {true, UINT64_MAX, 0.1, kin_proto_find(world, "orc"),
             kin_text_of(world, "{\"$a\":[1.50,null]}")});
    kin_set_field(world, pet, "Attack.resist", "[0.25, \"NaN\"]");
    kin_set_field(world, kin_labelled(world, "boss"), "Purse.gold", "7");
    kin_random(world, "fate", 1, 6);
    return kin_error_status(world) == KIN_OK;
}

#endif
