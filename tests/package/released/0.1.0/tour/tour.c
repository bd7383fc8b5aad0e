#include <assert.h>
#include <kindred.h>
#include <string.h>

#define Mood_VALUES(V)       V(asleep) V(hunting)
#define Dice_FIELDS(F)       F(u8, count) F(u8, sides)
#define Health_FIELDS(F)     F(i32, hp) F(i32, max, "default": 10, "min": 1)
#define Brain_FIELDS(F)      F(enum, mood, Mood)
#define Attack_FIELDS(F)     F(record, dice, Dice) F(array, resist, f32, 3) F(list, tags, text)
#define Flying_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)

#define COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Flying)
#define KINDS(K)      K(Creature)
#define ENUMS(E)      E(Mood)
#define RECORDS(R)    R(Dice)
KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS)
KIN_DEFINE(game, COMPONENTS, KINDS, ENUMS, RECORDS)
static void components(kin_world *world) {
    kin_proto bat = kin_proto_find(world, "bat");
    kin_entity a = kin_spawn(world, bat), b = kin_spawn(world, bat);
    kin_mut(world, a, Health)->hp -= 3;
    assert(kin_get(world, a, Health)->hp == 7 && kin_get(world, b, Health)->hp == 10);

    kin_set(world, b, Brain, {.mood = Mood_hunting});
    kin_remove(world, b, Flying);
    assert(kin_remove(world, b, Health) == KIN_ERR_KIND); /* a Creature requires it */

    kin_destroy(world, a);
    assert(kin_slot(kin_spawn(world, bat)) == kin_slot(a) && !kin_alive(world, a));
}
static void values(kin_world *world) {
    kin_entity trap = kin_create(world);
    kin_text tags[] = {kin_text_of(world, "fire"), kin_text_of(world, "hidden")};
    kin_set(world, trap, Attack, {.dice = {2, 6}, .tags = kin_list_of(world, kin_text, tags, 2)});
    const kin_text *items = kin_list_items(world, kin_get(world, trap, Attack)->tags, kin_text);
    assert(strcmp(kin_string(world, items[1]), "hidden") == 0);

    char json[64];
    kin_set_field(world, trap, "Attack.dice.count", "{\"add\": 1}");
    kin_get_field(world, trap, "Attack.dice", json, sizeof json);
    assert(strcmp(json, "{\"count\":3,\"sides\":6}") == 0);
}
static void loops(kin_world *world) {
    int total = 0, walkers = 0;
    KIN_EACH_AS(world, e, creature, Creature) total += creature.Health->hp;
    KIN_EACH_WHERE(world, e, KIN_WITH(Creature), KIN_WITHOUT(Flying)) walkers++;
    assert(total == 20 && walkers == 1);

    KIN_EACH(world, e, Name) {
        Creature creature;
        switch (kin_kind_of(world, e)) { /* the compiler warns of a missing kind */
        case KIN_KIND_Creature: assert(kin_as(world, e, Creature, &creature)); break;
        case KIN_KIND_OTHER: break;
        }
    }
}
static void prototypes(kin_world *world) {
    kin_proto bat = kin_proto_find(world, "bat");
    kin_proto dire = kin_proto_new(world, "dire_bat", bat, KIN_VALUE(Health, {.hp = 30, .max = 30}));
    kin_entity entity = kin_spawn(world, dire);
    kin_proto_rename(world, bat, "flitter");
    assert(strcmp(kin_name(world, entity), "flitter") == 0);

    kin_set_parent(world, entity, kin_proto_find(world, "newt")); /* polymorph */
    assert(kin_get(world, entity, Health)->hp == 10);
}
static void places(kin_world *world) {
    kin_entity level = kin_level_new(world, 80, 21, kin_proto_find(world, "floor"));
    int x = kin_random(world, "layout", 0, 79);
    kin_entity newt = kin_spawn_at(world, kin_proto_find(world, "newt"),
                                   (kin_place){.level = level, .x = x, .y = 3});
    kin_set_label(world, "pet", newt);
    kin_roll(world, "loot", KIN_ANY_DEPTH, (kin_place){.holder = newt}, NULL);

    int coins = 0;
    KIN_EACH_IN(world, item, newt) kin_set_place(world, item, kin_where(world, newt));
    KIN_EACH_AT(world, e, level, x, 3) coins += !kin_same(e, newt);
    assert(coins == 3);
}
static void mourn(kin_world *world, kin_entity entity, void *user) {
    (void)entity;
    *(int *)user += kin_lost_value(world, Health)->hp;
}

static void hooks(kin_world *world) {
    int lost = 0;
    kin_set_hooks(world, Health, &(kin_hooks){.lost = mourn, .user = &lost});
    kin_destroy(world, kin_spawn(world, kin_proto_find(world, "newt")));
    kin_set_hooks(world, Health, NULL);
    assert(lost == 10);
}
static void identification(kin_world *world) {
    kin_proto healing = kin_proto_find(world, "healing");
    kin_entity potion = kin_spawn(world, healing);
    kin_call(world, healing, "tasty?");
    assert(kin_unknown(world, healing) && strcmp(kin_name(world, potion), "red potion") == 0);

    kin_identify(world, healing);
    assert(strcmp(kin_name(world, potion), "potion of healing") == 0);
    assert(kin_proto_same(kin_discovery(world, 0), healing));
}
static kin_status migrate(kin_world *world, const kin_world *saved, uint32_t from, void *user) {
    (void)user;
    char hp[32];
    kin_entity pet = kin_labelled(world, "pet");
    if (from < 2 && kin_get_field(saved, pet, "Health.hp", hp, sizeof hp))
        return kin_set_field(world, pet, "Attack.dice.sides", hp);
    return KIN_OK;
}

int main(void) {
    const char *packs[] = {"cave.json"};
    kin_world *world = kin_world_new(&(kin_world_desc){.schema = &game, .game_version = 1});
    assert(world && kin_load_packs(world, packs, 1) == KIN_OK);
    components(world), values(world), loops(world), prototypes(world);
    places(world), hooks(world), identification(world);
    assert(kin_save(world, "game.json") == KIN_OK);
    kin_world_free(world);

    world = kin_world_new(&(kin_world_desc){.schema = &game, .game_version = 2, .migrate = migrate});
    assert(world && kin_upgrade(world, "game.json", packs, 1) == KIN_OK);
    assert(kin_get(world, kin_labelled(world, "pet"), Attack)->dice.sides == 10);
    kin_world_free(world);
}
