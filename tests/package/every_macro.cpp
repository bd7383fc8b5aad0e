// Uses each of the header's macros from C++17, and checks what it does.
#include <kindred.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#define Mood_VALUES(V) V(asleep) V(hunting)
#define Dice_FIELDS(F) F(u8, count) F(u8, sides)
#define Health_FIELDS(F) F(i32, hp) F(i32, max, "default": 10, "min": 1)
#define Brain_FIELDS(F) F(enum, mood, Mood) F(entity, foe) F(proto, fears) F(bool, alert)
#define Attack_FIELDS(F) F(record, dice, Dice) F(array, resist, f32, 3) F(list, tags, text)
#define Flying_FIELDS(F)
#define Creature_REQUIRES(R) R(Name) R(Health) R(Brain)

#define COMPONENTS(C) C(Health) C(Brain, "policy": "copy") C(Attack) C(Flying)
#define KINDS(K) K(Creature)
#define ENUMS(E) E(Mood)
#define RECORDS(R) R(Dice)
KIN_DECLARE(COMPONENTS, KINDS, ENUMS, RECORDS)
KIN_DEFINE(game, COMPONENTS, KINDS, ENUMS, RECORDS)

// A second schema, in a namespace of its own, that skips a list.
namespace tiny {
#define Coin_FIELDS(F) F(i32, worth)
#define TINY_COMPONENTS(C) C(Coin)
KIN_DECLARE(TINY_COMPONENTS, KIN_EMPTY_LIST)
KIN_DEFINE(schema, TINY_COMPONENTS, KIN_EMPTY_LIST)
} // namespace tiny

// A module, with the list of types.
namespace rich {
#define Damage_VALUES(V) V(cut) V(fire)
#define Effect_CASES(V) V(sleep) V(heal)
#define Effect_sleep_FIELDS(F)
#define Effect_heal_FIELDS(F) F(dice, amount) F(MaybeEffect, after)
#define Wand_FIELDS(F) F(Uses, uses) F(Flags, flags) F(Charged, charged)
#define RICH_COMPONENTS(C) C(Wand)
// clang-format off
#define RICH_TYPES(T) \
    T(enum, Damage, "open": true) T(variant, Effect) T(optional, MaybeEffect, Effect) \
    T(map, Uses, Damage, Effect) T(set, Flags, text) T(bool, Charged, "default": true)
// clang-format on
KIN_DECLARE_MODULE(schema, kindred, RICH_COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST,
                   RICH_TYPES)
KIN_DEFINE_MODULE(schema, RICH_COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST,
                  RICH_TYPES)
} // namespace rich

#define EXPECT(condition) expect(condition, #condition, __LINE__)

namespace {

void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
    std::exit(EXIT_FAILURE);
}

using world_ptr = std::unique_ptr<kin_world, decltype(&kin_world_free)>;

world_ptr new_world(const kin_schema &schema) {
    kin_world_desc desc = {};
    desc.schema = &schema;
    world_ptr world(kin_world_new(&desc), kin_world_free);
    EXPECT(world && kin_create(world.get()).bits);
    return world;
}

kin_proto make_goblin(kin_world *w) {
    kin_proto monster = kin_proto_new(w, "monster", KIN_NO_PROTO, KIN_ABSTRACT);
    kin_proto goblin =
        kin_proto_new(w, "goblin", monster, KIN_OF_KIND(Creature), KIN_VALUE(Health, {7, 10}),
                      KIN_VALUE(Name, {kin_text_of(w, "goblin"), {}, {}}),
                      KIN_VALUE(Brain, {Mood_hunting, KIN_NO_ENTITY, KIN_NO_PROTO, true}));
    EXPECT(kin_proto_spawnable(w, goblin) && !kin_proto_spawnable(w, monster));
    return goblin;
}

void prototypes(kin_world *w, kin_proto goblin) {
    EXPECT(kin_proto_set(w, goblin, Flying, {0}) == KIN_OK);
    EXPECT(kin_proto_get(w, goblin, Flying));
    EXPECT(kin_proto_get_true(w, goblin, Flying));
    EXPECT(!kin_layer(w, KIN_NO_ENTITY, "scent", uint8_t));
    EXPECT(kin_proto_remove(w, goblin, Flying) == KIN_OK);
    EXPECT(kin_proto_revert(w, goblin, Flying) == KIN_OK);
    EXPECT(!kin_proto_get(w, goblin, Flying));
    int count = 0;
    KIN_EACH_PROTO (w, p) count += kin_proto_is(w, goblin, p);
    EXPECT(count == 2);
}

void components(kin_world *w, kin_entity a, kin_entity b) {
    kin_mut(w, a, Health)->hp -= 3;
    EXPECT(kin_owns(w, a, Health) && kin_get(w, b, Health)->hp == 7);
    EXPECT(!kin_equal(w, a, b) && kin_equal_except(w, a, b, Health));
    EXPECT(kin_revert(w, a, Health) == KIN_OK && kin_equal(w, a, b));
    Health bare;
    EXPECT(kin_bare(w, a, Health, &bare) && bare.hp == kin_get(w, a, Health)->hp);

    const kin_text tags[] = {kin_text_of(w, "sharp")};
    EXPECT(kin_set(w, a, Attack, {{2, 6}, {0, 1, 0}, kin_list_of(w, kin_text, tags, 1)}) == KIN_OK);
    const Attack attack = *kin_get(w, a, Attack);
    EXPECT(!std::strcmp(kin_string(w, *kin_list_items(w, attack.tags, kin_text)), "sharp"));
    EXPECT(kin_set(w, b, Attack, attack) == KIN_OK);

    int sides = 0;
    kin_hooks hooks = {};
    hooks.user = &sides;
    hooks.lost = [](kin_world *world, kin_entity, void *user) {
        *static_cast<int *>(user) = kin_lost_value(world, Attack)->dice.sides;
    };
    EXPECT(kin_set_hooks(w, Attack, &hooks) == KIN_OK);
    EXPECT(kin_remove(w, b, Attack) == KIN_OK && sides == 6);
    EXPECT(kin_set_hooks(w, Attack, nullptr) == KIN_OK);
}

void kinds_and_loops(kin_world *w, kin_entity a, kin_entity b) {
    Creature creature = {};
    EXPECT(kin_kind_of(w, a) == KIN_KIND_Creature);
    EXPECT(kin_as(w, a, Creature, &creature) && creature.Brain->mood == Mood_hunting);

    int sum = 0;
    KIN_EACH (w, e, Creature) sum += kin_get(w, e, Health)->hp;
    KIN_EACH_AS (w, e, view, Creature) sum += view.Health->hp;
    KIN_EACH_AS (w, e, health, Health) sum += health->hp;
    KIN_EACH_SPAN (w, e, health, count, Health)
        for (size_t i = 0; i < count; i++)
            sum += health[i].hp * kin_alive(w, kin_span_entity(w, e, i));
    KIN_EACH_SPAN (w, e, health, count, Health) EXPECT(!kin_span_mut(w, e, count + 2000, Health));
    EXPECT(sum == 8 * 7);

    size_t count = 0;
    KIN_EACH_WHERE (w, e, KIN_WITH(Creature), KIN_WITHOUT(Attack))
        count += kin_same(e, b) ? 1U : 100U;
    KIN_EACH_ENTITY (w, e) count++;
    EXPECT(count == 1 + kin_count(w));
}

void places(kin_world *w, kin_entity a, kin_entity b) {
    kin_entity level = kin_level_new(w, 4, 4, KIN_NO_PROTO);
    EXPECT(kin_move(w, a, level, 1, 2) == KIN_OK && kin_put(w, b, a) == KIN_OK);
    int found = 0;
    KIN_EACH_IN (w, e, a) found += kin_same(e, b);
    KIN_EACH_AT (w, e, level, 1, 2) found += kin_same(e, a);
    KIN_EACH_WITHIN (w, e, level, 0, 0, 4, 4) found += kin_same(e, a);
    KIN_EACH_ON (w, e, view, Creature, level) found += kin_same(e, a);
    EXPECT(found == 4);
    EXPECT(!kin_level_from(w, "no such map", KIN_ANY_DEPTH).bits);
    kin_save_desc pathless = {};
    pathless.backups = KIN_NO_BACKUPS;
    EXPECT(kin_save_with(w, &pathless) == KIN_ERR_VALUE);
}

} // namespace

namespace rich {
static void values(kin_world *w) {
    MaybeEffect after = kin_optional_of(w, MaybeEffect, kin_case(Effect, sleep, {}));
    Wand wand = {};
    wand.uses =
        kin_with_key(w, wand.uses, Uses, Damage_fire, kin_case(Effect, heal, {{0, 0, 4}, after}));
    wand.flags = kin_with_key(w, wand.flags, Flags, kin_text_of(w, "cursed"));
    kin_entity e = kin_create(w);
    EXPECT(kin_set(w, e, Wand, wand) == KIN_OK);
    EXPECT(kin_kind_in(w, e, schema) == KIN_KIND_OTHER_schema);
    EXPECT(kin_lookup_word(w, wand.flags, Flags, "cursed"));
    EXPECT(kin_optional_get(w, kin_lookup(w, wand.uses, Uses, Damage_fire)->as.heal.after,
                            MaybeEffect));
    int healed = 0;
    KIN_EACH_KEY (w, use, wand.uses, Uses)
        healed += kin_roll_dice(w, "wands", use->value.as.heal.amount);
    EXPECT(healed == 4);
    EXPECT(kin_key_count(w, kin_without_key(w, wand.uses, Uses, Damage_fire), Uses) == 0);
}
} // namespace rich

int main() {
    rich::values(new_world(rich::schema).get());
    EXPECT(!std::strcmp(kin_version(), KIN_VERSION));
    world_ptr other = new_world(tiny::schema);
    world_ptr world = new_world(game);
    kin_world *w = world.get();
    kin_proto goblin = make_goblin(w);
    kin_entity a = kin_spawn(w, goblin), b = kin_spawn(w, goblin);
    prototypes(w, goblin);
    components(w, a, b);
    kinds_and_loops(w, a, b);
    places(w, a, b);
}
