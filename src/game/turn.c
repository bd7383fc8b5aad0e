/* What happens once the hero has acted: the monsters move, and time passes. */
#include "game.h"

enum { MOVE_COST = 100, SLOWEST_HERO = 40, WAKE_CHANCE = 35, SCENT = 16, COLLECT_EVERY = 64 };

static bool use_special(kin_world *w, kin_entity monster) {
    const Special *special = kin_get(w, monster, Special);
    if (!special || !foe_in_sight(w, monster)) return false;
    if (distance(kin_where(w, monster), here(w)) > special->range) return false;
    if (!percent(w, "combat", special->chance)) return false;
    say(w, "%s %s you.", the(w, monster).text, kin_string(w, special->verb));
    apply_effects(w, special->effects, player(w));
    return true;
}

/* `trail` is found on first need, so a turn in which nothing hunts costs little. */
static void hunt(kin_world *w, kin_entity monster, paths *trail) {
    kin_place at = kin_where(w, monster);
    if (percent(w, "monsters", stats_of(w, monster).stagger)) {
        kin_place stray = beside(at, kin_random(w, "monsters", 0, DIRECTIONS - 1));
        if (vacant(w, stray)) kin_set_place(w, monster, stray);
        return;
    }
    if (use_special(w, monster)) return;
    if (distance(at, here(w)) <= 1) {
        strike(w, monster, player(w));
        return;
    }
    if (trail->count == 0) find_paths(w, here(w), walkable, trail);
    int steps = trail->steps[at.y][at.x];
    if (steps > SCENT && !foe_in_sight(w, monster)) return;
    for (int d = 0; d < DIRECTIONS; d++) {
        kin_place next = beside(at, d);
        if (vacant(w, next) && trail->steps[next.y][next.x] < steps) {
            kin_set_place(w, monster, next);
            return;
        }
    }
}

/* A monster saves up energy by its speed, measured against the hero's. */
static void take_turn(kin_world *w, kin_entity monster, int hero_speed, paths *trail) {
    Brain *brain = kin_mut(w, monster, Brain);
    if (brain->mood == Mood_asleep) {
        if (foe_in_sight(w, monster) && percent(w, "monsters", WAKE_CHANCE)) alert(w, monster);
        return;
    }
    int speed = clamp(stats_of(w, monster).speed, 0, 999);
    int energy = brain->energy + speed * MOVE_COST / hero_speed;
    brain->energy = (uint8_t)(energy % MOVE_COST);
    for (; energy >= MOVE_COST && this_run(w)->outcome == Outcome_playing; energy -= MOVE_COST)
        hunt(w, monster, trail);
}

/* Spreads `regen` evenly over each 100 turns. Poison stops short of killing. */
static void regenerate(kin_world *w, kin_entity creature) {
    int regen = stats_of(w, creature).regen, turn = (int)(this_run(w)->turn % 100);
    const Health *health = kin_get(w, creature, Health);
    int gain = regen * (turn + 1) / 100 - regen * turn / 100;
    gain = clamp(health->hp + gain, 1, health->max) - health->hp;
    if (gain) heal(w, creature, gain);
}

static void wear_off(kin_world *w, kin_entity condition) {
    Timer *timer = kin_mut(w, condition, Timer);
    if (timer->turns > 0) {
        timer->turns--;
        return;
    }
    if (kin_same(kin_where(w, condition).holder, player(w)))
        say(w, "You are no longer %s.", kin_name(w, condition));
    kin_destroy(w, condition); /* and with it, its mixins */
}

static kin_visit pass_time(kin_world *w, kin_entity e, void *user) {
    (void)user;
    switch (kin_kind_of(w, e)) {
    case KIN_KIND_Hero:
    case KIN_KIND_Creature: regenerate(w, e); break;
    case KIN_KIND_Condition: wear_off(w, e); break;
    case KIN_KIND_Item:
    case KIN_KIND_Container: return KIN_SKIP_CONTENTS;
    case KIN_KIND_OTHER: break;
    }
    return KIN_VISIT_CONTENTS;
}

bool end_turn(kin_world *w) {
    kin_entity hero = player(w), level = here(w).level;
    int hero_speed = clamp(stats_of(w, hero).speed, SLOWEST_HERO, 999);
    paths trail;
    trail.count = 0;
    edit_run(w)->notice = (kin_text){0};
    look_around(w);
    /* The other floors sleep, so these are the monsters on this one. */
    KIN_EACH_WHERE (w, e, KIN_WITH(Creature), KIN_WITH(Brain), KIN_WITHOUT(Career))
        if (on_map(w, kin_where(w, e))) take_turn(w, e, hero_speed, &trail);
    if (this_run(w)->outcome == Outcome_playing) kin_update(w, level, pass_time, NULL);
    if (++edit_run(w)->turn % COLLECT_EVERY == 0) kin_collect(w); /* old copies of the log */
    return true;
}
