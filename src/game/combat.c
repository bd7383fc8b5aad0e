/* Blows, wounds, death and experience. */
#include "game.h"

enum { MAX_LEVEL = 99, MAX_HEALTH = 9999 };

bool foe_in_sight(const kin_world *w, kin_entity e) {
    Creature creature;
    kin_place at = kin_where(w, e);
    return kin_get(w, e, Brain) && kin_as(w, e, Creature, &creature) && !kin_same(e, player(w)) &&
           kin_same(at.level, here(w).level) && cell_is(w, at, VISIBLE);
}

kin_entity nearest_foe(const kin_world *w) {
    kin_entity nearest = KIN_NO_ENTITY;
    int best = MAP_WIDTH;
    KIN_EACH_ON (w, e, brain, Brain, here(w).level) {
        int away = foe_in_sight(w, e) ? distance(kin_where(w, e), here(w)) : best;
        if (away >= best) continue;
        best = away;
        nearest = e;
    }
    return nearest;
}

bool hunted(const kin_world *w) {
    KIN_EACH_ON (w, e, brain, Brain, here(w).level)
        if (brain->mood == Mood_hunting && foe_in_sight(w, e)) return true;
    return false;
}

uint32_t next_level_xp(const Career *career) {
    return (uint32_t)(career->step * career->level * career->level);
}

static void earn(kin_world *w, uint32_t xp) {
    kin_entity hero = player(w);
    Career *career = kin_mut(w, hero, Career);
    career->xp += xp;
    while (career->level < MAX_LEVEL && career->xp >= next_level_xp(career)) {
        career->level++;
        kin_mut(w, hero, Stats)->power++; /* this outlasts whatever is mixed in now */
        toughen(w, hero, career->growth);
        say(w, "Welcome to level %d!", career->level);
    }
}

static void die(kin_world *w, kin_entity creature) {
    if (kin_same(creature, player(w))) {
        say(w, "You die.");
        edit_run(w)->outcome = Outcome_died;
        return;
    }
    say(w, "%s dies.", the(w, creature).text);
    const Bounty *bounty = kin_get(w, creature, Bounty);
    if (bounty) earn(w, bounty->xp);
    spill(w, creature);
    kin_destroy(w, creature); /* and with it, its conditions */
}

/* A creature shares its prototype's Health until this first writes to it. */
void heal(kin_world *w, kin_entity target, int amount) {
    Health *health = kin_mut(w, target, Health);
    health->hp = clamp(health->hp + amount, 0, health->max);
}

void toughen(kin_world *w, kin_entity target, int amount) {
    Health *health = kin_mut(w, target, Health);
    health->max = clamp(health->max + amount, 1, MAX_HEALTH);
    heal(w, target, amount);
}

void alert(kin_world *w, kin_entity e) {
    if (kin_get(w, e, Brain)) kin_mut(w, e, Brain)->mood = Mood_hunting;
}

void hurt(kin_world *w, kin_entity target, int damage) {
    alert(w, target);
    heal(w, target, -damage);
    if (kin_get(w, target, Health)->hp == 0) die(w, target);
}

static int half_to_all(kin_world *w, int most) {
    return most > 0 ? kin_random(w, "combat", (most + 1) / 2, most) : 0;
}

void strike(kin_world *w, kin_entity attacker, kin_entity target) {
    Stats defense = stats_of(w, target);
    const Brain *brain = kin_get(w, target, Brain);
    bool asleep = brain && brain->mood == Mood_asleep, mine = kin_same(attacker, player(w));
    if (!asleep && percent(w, "combat", clamp(defense.dodge, 0, 75))) {
        say(w, "%s %s %s.", the(w, attacker).text, mine ? "miss" : "misses", the(w, target).text);
        return;
    }
    int damage = half_to_all(w, stats_of(w, attacker).power) * (asleep ? 2 : 1);
    damage = clamp(damage - half_to_all(w, defense.armor), 1, MAX_HEALTH);
    const char *verb = asleep ? "ambush" : mine ? "hit" : "hits";
    say(w, "%s %s %s (%d).", the(w, attacker).text, verb, the(w, target).text, damage);
    hurt(w, target, damage);
    const Brand *brand = kin_get(w, attacker, Brand);
    if (brand) apply_effects(w, brand->effects, target);
    if (this_run(w)->outcome == Outcome_playing) try_gear(w, mine);
}
