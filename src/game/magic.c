/* The effects from which the data builds potions, scrolls, missiles, traps and special attacks. */
#include "game.h"

enum { MAX_AMOUNT = 9999 };

static const char *is(const kin_world *w, kin_entity e) {
    return kin_same(e, player(w)) ? "are" : "is";
}

static bool keeps_shape(kin_world *w, kin_entity target, bool keeps) {
    if (keeps) say(w, "%s %s unchanged.", the(w, target).text, is(w, target));
    return keeps;
}

static bool is_shape(const kin_world *w, kin_proto condition) {
    return kin_proto_is(w, condition, kin_proto_find(w, "shape"));
}

/* A condition is an entity that its victim holds. A second dose restarts the first, and a second
 * shape ends it. */
static void afflict(kin_world *w, kin_entity target, kin_proto what, int turns) {
    if (keeps_shape(w, target, is_shape(w, what) && kin_get(w, target, Boss))) return;
    kin_entity condition = KIN_NO_ENTITY;
    KIN_EACH_IN (w, e, target) {
        if (kin_proto_same(kin_parent(w, e), what))
            condition = e;
        else if (is_shape(w, what) && is_shape(w, kin_parent(w, e)))
            kin_destroy(w, e);
    }
    if (!kin_alive(w, condition)) condition = kin_spawn_at(w, what, (kin_place){.holder = target});
    if (!kin_alive(w, condition)) return;
    if (turns > 0) kin_set(w, condition, Timer, {turns});
    say(w, "%s %s %s.", the(w, target).text, is(w, target), kin_name(w, condition));
    bestow(w, condition);
}

static void harm(kin_world *w, kin_entity target, int damage, Element element) {
    const Resist *resist = kin_get(w, target, Resist);
    const int32_t *spared = resist ? kin_lookup(w, resist->to, Resists, element) : NULL;
    if (spared) damage = damage * (100 - clamp(*spared, -900, 100)) / 100;
    phrase by = element == Element_plain ? (phrase){""} : words(" by %s", element_name(w, element));
    phrase who = words("%s %s", the(w, target).text, is(w, target));
    say(w, "%s %s%s (%d).", who.text, damage ? "wounded" : "unhurt", by.text, damage);
    hurt(w, target, damage);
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

/* Any ordinary descendant of `family` but `except`, those from mods included. */
static kin_proto one_of(kin_world *w, kin_proto family, kin_proto except) {
    kin_proto chosen = KIN_NO_PROTO;
    int32_t met = 0;
    KIN_EACH_PROTO (w, p)
        if (kin_proto_is(w, p, family) && kin_proto_spawnable(w, p) && kin_available(w, p) &&
            !kin_proto_get(w, p, Boss) && !kin_proto_same(p, except) &&
            kin_random(w, "magic", 0, met++) == 0)
            chosen = p;
    return chosen;
}

/* A new parent keeps the handle, the place and the mixins. Wounds go with the old body. */
static void polymorph(kin_world *w, kin_entity target, kin_proto family) {
    phrase before = the(w, target);
    kin_proto form = one_of(w, family, kin_parent(w, target));
    bool fixed = !form.bits || kin_same(target, player(w)) || kin_get(w, target, Boss);
    if (keeps_shape(w, target, fixed || kin_set_parent(w, target, form) != KIN_OK)) return;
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

static int roll(kin_world *w, kin_dice dice) {
    return clamp(kin_roll_dice(w, "magic", dice), 0, MAX_AMOUNT);
}

static void apply_effect(kin_world *w, Effect effect, kin_entity target) {
    phrase who = words("%s %s", the(w, target).text, is(w, target));
    switch (effect.tag) {
    case Effect_heal:
        heal(w, target, roll(w, effect.as.heal.amount));
        say(w, "%s healed.", who.text);
        break;
    case Effect_harm:
        harm(w, target, roll(w, effect.as.harm.amount), effect.as.harm.element);
        break;
    case Effect_afflict:
        afflict(w, target, effect.as.afflict.what, roll(w, effect.as.afflict.amount));
        break;
    case Effect_toughen:
        toughen(w, target, roll(w, effect.as.toughen.amount));
        say(w, "%s tougher.", who.text);
        break;
    case Effect_strengthen:
        kin_mut(w, target, Stats)->power += roll(w, effect.as.strengthen.amount);
        say(w, "%s stronger.", who.text);
        break;
    case Effect_sharpen:
        enchant(w, worn(w, target, Slot_weapon), kin_proto_find(w, "sharpened"),
                roll(w, effect.as.sharpen.amount));
        break;
    case Effect_harden:
        enchant(w, worn(w, target, Slot_body), kin_proto_find(w, "hardened"),
                roll(w, effect.as.harden.amount));
        break;
    case Effect_imbue:
        enchant(w, worn(w, target, effect.as.imbue.slot), effect.as.imbue.what, 1);
        break;
    case Effect_identify:
        KIN_EACH_IN (w, item, target) {
            learn(w, item);
            appraise(w, item);
        }
        break;
    case Effect_uncurse:
        KIN_EACH_IN (w, item, target) uncurse(w, item);
        break;
    case Effect_summon:
        for (int left = roll(w, effect.as.summon.amount); left > 0; left--)
            summon(w, kin_where(w, target), effect.as.summon.what);
        break;
    case Effect_maybe:
        if (percent(w, "magic", effect.as.maybe.chance))
            apply_effects(w, effect.as.maybe.then, target);
        break;
    case Effect_forget: forget_one(w); break;
    case Effect_map: reveal_map(w); break;
    case Effect_teleport: teleport(w, target); break;
    case Effect_polymorph: polymorph(w, target, effect.as.polymorph.what); break;
    }
}

void apply_effects(kin_world *w, kin_list effects, kin_entity target) {
    Creature creature;
    for (size_t i = 0; i < kin_list_count(w, effects); i++)
        if (kin_as(w, target, Creature, &creature) && creature.Health->hp > 0)
            apply_effect(w, kin_list_items(w, effects, Effect)[i], target);
}
