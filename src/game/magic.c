/* The effects from which the data builds potions, scrolls, missiles, traps and special attacks. */
#include "game.h"

static const char *is(const kin_world *w, kin_entity e) {
    return kin_same(e, player(w)) ? "are" : "is";
}

/* A condition is an entity that its victim holds. A second dose restarts the first. */
static void afflict(kin_world *w, kin_entity target, kin_proto what, int turns) {
    kin_entity condition = KIN_NO_ENTITY;
    KIN_EACH_IN (w, e, target)
        if (kin_proto_same(kin_parent(w, e), what)) condition = e;
    if (!kin_alive(w, condition)) {
        condition = kin_spawn_at(w, what, (kin_place){.holder = target});
        kin_set(w, condition, Active, {0});
    }
    if (turns > 0) kin_set(w, condition, Timer, {turns});
    if (foe_in_sight(w, target)) say(w, "%s is %s.", the(w, target).text, kin_name(w, condition));
}

/* Only this one item changes: it takes its own copy of the Stats that it shared. */
static void enchant(kin_world *w, kin_entity item, int power, int armor) {
    if (!kin_get(w, item, Stats)) {
        say(w, "The enchantment finds nothing to settle on.");
        return;
    }
    Stats *stats = kin_mut(w, item, Stats);
    stats->power += power;
    stats->armor += armor;
    say(w, "Your %s glows.", kin_name(w, item));
}

/* One call renames every item of this prototype, wherever it is. */
void learn(kin_world *w, kin_entity item) {
    kin_proto proto = kin_parent(w, item);
    if (!kin_unknown(w, proto)) return;
    kin_identify(w, proto);
    say(w, "The %s is %s.", kin_look_name(w, proto), some(w, item, 1).text);
}

static void forget_one(kin_world *w) {
    int32_t known = 0;
    while (kin_discovery(w, (size_t)known).bits) known++;
    if (known == 0) return;
    kin_proto lost = kin_discovery(w, (size_t)kin_random(w, "magic", 0, known - 1));
    kin_forget(w, lost);
    say(w, "You forget what the %s is.", kin_proto_name(w, lost));
}

/* Any spawnable descendant of `family` but `except`, those from mods included. */
static kin_proto one_of(kin_world *w, kin_proto family, kin_proto except) {
    kin_proto chosen = KIN_NO_PROTO;
    int32_t met = 0;
    KIN_EACH_PROTO (w, p)
        if (kin_proto_is(w, p, family) && kin_proto_spawnable(w, p) && !kin_proto_same(p, except) &&
            kin_random(w, "magic", 0, met++) == 0)
            chosen = p;
    return chosen;
}

/* A new parent keeps the handle, the place and the conditions. Wounds go with the old body. */
static void polymorph(kin_world *w, kin_entity target, kin_proto family) {
    phrase before = the(w, target);
    kin_proto form = one_of(w, family, kin_parent(w, target));
    if (!form.bits || kin_same(target, player(w)) || kin_get(w, target, Boss) ||
        kin_set_parent(w, target, form) != KIN_OK) {
        say(w, "%s %s unchanged.", before.text, is(w, target));
        return;
    }
    kin_revert(w, target, Health);
    say(w, "%s turns into %s!", before.text, some(w, target, 1).text);
}

static void summon(kin_world *w, kin_place at, kin_proto family) {
    kin_entity e = kin_spawn(w, one_of(w, family, KIN_NO_PROTO));
    if (!put_near(w, e, at)) return;
    alert(w, e);
    say(w, "%s appears!", some(w, e, 1).text);
}

static void teleport(kin_world *w, kin_entity target) {
    paths p;
    find_paths(w, kin_where(w, target), walkable, &p);
    kin_set_place(w, target, random_cell(w, "magic", &p, 60));
    say(w, "%s %s whisked away.", the(w, target).text, is(w, target));
}

static void apply_effect(kin_world *w, Effect effect, kin_entity target) {
    phrase who = words("%s %s", the(w, target).text, is(w, target));
    switch (effect.does) {
    case Deed_heal:
        heal(w, target, effect.amount);
        say(w, "%s healed.", who.text);
        break;
    case Deed_harm:
        say(w, "%s wounded (%d).", who.text, effect.amount);
        hurt(w, target, effect.amount);
        break;
    case Deed_toughen:
        toughen(w, target, effect.amount);
        say(w, "%s tougher.", who.text);
        break;
    case Deed_strengthen:
        kin_mut(w, target, Stats)->power += effect.amount;
        say(w, "%s stronger.", who.text);
        break;
    case Deed_identify:
        KIN_EACH_IN (w, item, target) learn(w, item);
        break;
    case Deed_summon:
        for (int i = 0; i < effect.amount; i++) summon(w, kin_where(w, target), effect.what);
        break;
    case Deed_afflict: afflict(w, target, effect.what, effect.amount); break;
    case Deed_sharpen: enchant(w, worn(w, target, Slot_weapon), effect.amount, 0); break;
    case Deed_harden: enchant(w, worn(w, target, Slot_body), 0, effect.amount); break;
    case Deed_forget: forget_one(w); break;
    case Deed_map: reveal_map(w); break;
    case Deed_teleport: teleport(w, target); break;
    case Deed_polymorph: polymorph(w, target, effect.what); break;
    }
}

void apply_effects(kin_world *w, kin_list effects, kin_entity target) {
    Creature creature;
    for (size_t i = 0; i < kin_list_count(w, effects); i++)
        if (kin_as(w, target, Creature, &creature) && creature.Health->hp > 0)
            apply_effect(w, kin_list_items(w, effects, Effect)[i], target);
}
