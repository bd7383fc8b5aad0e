#include <kindred.h>
#include <stdio.h>

#define Health_FIELDS(F) F(i32, hp) F(i32, max)
#define Creature_REQUIRES(R) R(Name) R(Health)
#define COMPONENTS(C) C(Health)
#define KINDS(K) K(Creature)
KIN_DECLARE(COMPONENTS, KINDS)
KIN_DEFINE(game, COMPONENTS, KINDS)

/* Resumes the saved game under today's data, or starts a new one. */
static bool start(kin_world *world) {
    const char *packs[] = {"goblins.json"};
    kin_status status = kin_upgrade(world, "game.json", packs, 1);
    if (status != KIN_ERR_NOT_FOUND) return status == KIN_OK;
    return kin_load_packs(world, packs, 1) == KIN_OK && kin_level_from(world, "den", 1).bits;
}

static void show(const kin_world *world) {
    KIN_EACH_AS (world, entity, creature, Creature) {
        printf("%s, %d/%d hp", kin_name(world, entity), creature.Health->hp, creature.Health->max);
        KIN_EACH_IN (world, item, entity) printf(", with a %s", kin_name(world, item));
        printf("\n");
    }
}

/* Wounds the boss, and finds out what it carries. */
static bool play(kin_world *world) {
    kin_entity boss = kin_labelled(world, "boss");
    Health *health = kin_mut(world, boss, Health);
    if (!health) return false;
    health->hp -= 3;
    KIN_EACH_IN (world, item, boss)
        if (kin_identify(world, kin_parent(world, item)) != KIN_OK) return false;
    return true;
}

int main(void) {
    kin_world *world = kin_world_new(&(kin_world_desc){.schema = &game, .seed = 7});
    if (!world) return 1;
    bool ok = start(world);
    if (ok) show(world);
    ok = ok && play(world) && kin_save(world, "game.json") == KIN_OK;
    if (!ok) fputs(kin_error(world), stderr);
    kin_world_free(world);
    return !ok;
}
