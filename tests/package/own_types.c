/* A game whose own types have the names of built-in ones. It is both C and C++. */
#include <kindred.h>

#include <stdio.h>

/* clang-format off */
#define level_VALUES(V) V(low) V(high)
#define set_VALUES(V) V(on)
#define optional_VALUES(V) V(maybe)
#define dice_FIELDS(F) F(u8, pips)
#define map_FIELDS(F) F(u8, scale)
#define variant_FIELDS(F) F(u8, number)
#define table_FIELDS(F) F(u8, legs)
#define Old_FIELDS(F) \
    F(enum, a, level) F(enum, b, set) F(enum, c, optional) F(record, d, dice) F(record, e, map) \
    F(record, f, variant) F(array, g, dice, 1) F(array, h, table, 1) F(list, i, level, "default": ["high"])
#define New_FIELDS(F) F(dice, own) F(kin_dice, built_in) F(kin_level, lair) F(Rolls, rolls, "default": {"low": "d6"})
#define COMPONENTS(C) C(variant) C(Old) C(New)
#define ENUMS(E) E(level) E(set) E(optional)
#define RECORDS(R) R(dice) R(map) R(table)
#define TYPES(T) T(map, Rolls, level, kin_dice)
/* clang-format on */

KIN_DECLARE(COMPONENTS, KIN_EMPTY_LIST, ENUMS, RECORDS, TYPES)
KIN_DEFINE(game, COMPONENTS, KIN_EMPTY_LIST, ENUMS, RECORDS, TYPES)

static void print(kin_world *world, const char *component) {
    char json[256] = "";
    kin_entity entity = kin_create(world);
    kin_set_field(world, entity, component, "{}");
    kin_get_field(world, entity, component, json, sizeof json);
    printf("%s%s\n", json, kin_error(world));
}

int main(void) {
    static kin_world_desc desc;
    desc.schema = &game;
    kin_world *world = kin_world_new(&desc);
    if (!world) return 1;
    print(world, "Old");
    print(world, "New");
    kin_world_free(world);
    return 0;
}
