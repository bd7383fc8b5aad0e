// Uses from C++17 the macros that 0.2.0 added, and fills new structs by position.
#define KIN_NO_SHORT_NAME
#include <kindred/reflect.h>

#include <cassert>

struct Name {}; // the game's own

#define Health_FIELDS(F) F(i32, hp)
#define Creature_REQUIRES(R) R(Health)
#define ENGINE_COMPONENTS(C) C(Health)
#define ENGINE_KINDS(K) K(Creature)
KIN_DECLARE_MODULE(engine, kindred, ENGINE_COMPONENTS, ENGINE_KINDS)
KIN_DEFINE_MODULE(engine, ENGINE_COMPONENTS, ENGINE_KINDS)

#define Damage_VALUES(V) V(cut) V(fire)
#define Effect_CASES(V) V(sleep) V(heal)
#define Effect_sleep_FIELDS(F)
#define Effect_heal_FIELDS(F) F(dice, amount) F(MaybeEffect, after)
#define Wand_FIELDS(F) F(Uses, uses) F(Flags, flags) F(Grams, weight)
#define COMPONENTS(C) C(Wand)
#define TYPES(T) \
    T(enum, Damage, "open": true) T(variant, Effect, "tag": "does") \
    T(optional, MaybeEffect, Effect) T(map, Uses, Damage, Effect) T(set, Flags, text) \
    T(i32, Grams, "units": {"kg": 1000})
KIN_DECLARE_MODULE(game, engine, COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, TYPES)
KIN_DEFINE_MODULE(game, COMPONENTS, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, TYPES)

static void values(kin_world *w, kin_entity e) {
    MaybeEffect after = kin_optional_of(w, MaybeEffect, kin_case(Effect, sleep, {}));
    Wand wand = {};
    wand.uses =
        kin_with_key(w, wand.uses, Uses, Damage_fire, kin_case(Effect, heal, {{0, 0, 4}, after}));
    wand.flags = kin_with_key(w, wand.flags, Flags, kin_text_of(w, "cursed"));
    assert(kin_set(w, e, Wand, wand) == KIN_OK);
    assert(kin_lookup_word(w, wand.flags, Flags, "cursed"));
    const Effect *effect = kin_lookup(w, wand.uses, Uses, Damage_fire);
    assert(kin_optional_get(w, effect->as.heal.after, MaybeEffect));
    int healed = 0;
    KIN_EACH_KEY (w, use, wand.uses, Uses)
        healed += kin_roll_dice(w, "wands", use->value.as.heal.amount);
    assert(healed == 4);
    assert(kin_key_count(w, kin_without_key(w, wand.uses, Uses, Damage_fire), Uses) == 0);
}

static void loops(kin_world *w, kin_entity rat) {
    KIN_EACH_SPAN (w, e, health, count, Health) {
        Health *owned = kin_span_mut(w, e, count, Health);
        for (size_t i = 0; i < count; i++) owned[i].hp = health[i].hp + 1;
        assert(kin_same(kin_span_entity(w, e, 0), rat));
    }
    kin_entity level = kin_level_new(w, 2, 2, KIN_NO_PROTO);
    assert(kin_move(w, rat, level, 1, 1) == KIN_OK && !kin_layer(w, level, "scent", uint8_t));
    int hp = 0;
    KIN_EACH_ON (w, e, view, Creature, level) hp += view.Health->hp;
    Health bare;
    assert(hp == 5 && kin_bare(w, rat, Health, &bare) && bare.hp == 5);
}

// A struct that gained a member would draw a warning here.
static void structs(kin_world *w, kin_entity rat) {
    kin_save_desc desc = {"game.json", nullptr, nullptr, false, false, KIN_NO_BACKUPS};
    kin_path *path = kin_path_new(w, "Health");
    kin_path_info info = {nullptr, nullptr, nullptr, false, 0};
    assert(kin_path_describe(w, path, &info) == KIN_OK && info.in_c);
    kin_part part = {path, {info.type, kin_get(w, rat, Health)}};
    assert(kin_proto_make(w, "ghost", 0, nullptr, false, &part, 1));
    assert(kin_save_with(w, &desc) == KIN_OK);
}

int main() {
    kin_world_desc desc = {};
    desc.schema = &game;
    kin_world *w = kin_world_new(&desc);
    kin_proto kin = kin_proto_new(w, "rat", KIN_NO_PROTO, KIN_OF_KIND(Creature),
                                  KIN_VALUE(Health, {4}), KIN_VALUE(kin_Name, {}));
    kin_entity rat = kin_spawn(w, kin);
    assert(kin_proto_get_true(w, kin, Health)->hp == 4);
    assert(kin_kind_in(w, rat, engine) == KIN_KIND_Creature);
    assert(kin_kind_in(w, rat, game) == KIN_KIND_OTHER_game);
    values(w, rat);
    loops(w, rat);
    structs(w, rat);
    kin_world_free(w);
}
