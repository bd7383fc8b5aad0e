/* A game on that engine, with a Name of its own. It is both C and C++. */
#define KIN_NO_SHORT_NAME
#include "engine.h"

#include <stdio.h>

typedef const char *Name;

/* clang-format off */
#define Loot_FIELDS(F) F(Grudges, grudges) F(array, purses, dice, 2) F(kin_Name, alias)
#define Monster_REQUIRES(R) R(kin_Name) R(Position) R(Loot)
#define GAME_COMPONENTS(C) C(Loot)
#define GAME_KINDS(K) K(Monster)
#define GAME_TYPES(T) T(map, Grudges, Side, i32)
/* clang-format on */

KIN_DECLARE_MODULE(game, engine, GAME_COMPONENTS, GAME_KINDS, KIN_EMPTY_LIST, KIN_EMPTY_LIST,
                   GAME_TYPES)
KIN_DEFINE_MODULE(game, GAME_COMPONENTS, GAME_KINDS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, GAME_TYPES)

static void describe(kin_world *world) {
    int actors = engine_step(world), monsters = 0;
    KIN_EACH_WHERE (world, e, KIN_WITH(Monster), KIN_WITH(Actor))
        monsters += kin_kind_in(world, e, game) == KIN_KIND_Monster;
    KIN_EACH_AS (world, e, monster, Monster) {
        kin_Name bare;
        Name name = kin_bare(world, e, kin_Name, &bare) ? kin_string(world, bare.text) : "";
        printf("%d %d %s at %d, grudge %d\n", actors, monsters, name, monster.Position->x,
               *kin_lookup(world, monster.Loot->grudges, Grudges, Side_ours));
    }
}

int main(void) {
    static kin_world_desc desc;
    desc.schema = &game;
    kin_world *world = kin_world_new(&desc);
    if (!world) return 1;
    if (kin_load_pack(world, "pack.json") == KIN_OK) {
        kin_spawn(world, kin_proto_find(world, "hero"));
        kin_spawn(world, kin_proto_find(world, "orc"));
        describe(world);
        if (kin_save(world, "save.json") == KIN_OK && kin_load(world, "save.json") == KIN_OK)
            describe(world);
    }
    fputs(kin_error(world), stdout);
    kin_world_free(world);
    return 0;
}
