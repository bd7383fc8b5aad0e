#include <kindred.h>
#include <stdio.h>

#define Health_FIELDS(F) F(i32, hp) F(i32, max)
#define COMPONENTS(C) C(Health)
KIN_DECLARE(COMPONENTS)
KIN_DEFINE(game, COMPONENTS)

static int fail(kin_world *w) {
    fputs(kin_error(w), stderr);
    kin_world_free(w);
    return 1;
}

int main(void) {
    kin_world *w = kin_world_new(&(kin_world_desc){.schema = &game});
    if (!w) return 1;
    if (kin_load_pack(w, "cave.json") != KIN_OK) return fail(w);

    kin_proto goblin = kin_proto_find(w, "goblin");
    kin_spawn(w, goblin);
    kin_entity brute = kin_spawn(w, kin_proto_find(w, "brute"));
    kin_mut(w, brute, Health)->hp -= 3;         /* the brute gets its own copy */
    kin_proto_rename(w, goblin, "cave goblin"); /* both inherit the name */

    if (kin_save(w, "game.json") != KIN_OK || kin_load(w, "game.json") != KIN_OK) return fail(w);
    KIN_EACH_AS (w, e, health, Health) printf("%s %d/%d\n", kin_name(w, e), health->hp, health->max);
    kin_world_free(w);
}
