/* The player's commands. */
#include "game.h"

static void arrive(kin_world *w, kin_place at) {
    kin_proto terrain = terrain_at(w, at), becomes = tile_at(w, at).becomes;
    kin_set_place(w, player(w), at);
    if (becomes.bits) kin_set_terrain(w, at.level, at.x, at.y, becomes);
    const Magic *magic = kin_proto_get(w, terrain, Magic);
    if (magic) {
        say(w, "You %s the %s.", kin_string(w, magic->verb), kin_proto_name(w, terrain));
        apply_effects(w, magic->effects, player(w));
    }
    if (this_run(w)->outcome == Outcome_playing && !cell_is(w, here(w), SEARCHED)) gather(w);
}

bool hero_step(kin_world *w, int direction) {
    bool astray = percent(w, "hero", stats_of(w, player(w)).stagger);
    kin_place at = beside(here(w), astray ? kin_random(w, "hero", 0, DIRECTIONS - 1) : direction);
    kin_entity foe = creature_at(w, at);
    if (kin_alive(w, foe))
        strike(w, player(w), foe);
    else if (walkable(w, at))
        arrive(w, at);
    else if (!astray)
        return false;
    return end_turn(w);
}

bool hero_take(kin_world *w) {
    return gather(w) ? end_turn(w) : cannot(w, "There is nothing here.");
}

bool hero_drop(kin_world *w, kin_entity item) {
    if (!take_off(w, item)) return false;
    say(w, "You drop %s.", item_name(w, item).text);
    kin_set_place(w, item, here(w));
    mark_cell(w, here(w), SEARCHED, true);
    return end_turn(w);
}

/* Magic comes by value, as identifying edits a prototype and so ends pointers to inherited data. */
static bool expend(kin_world *w, kin_entity item, Magic magic, const char *verb) {
    kin_entity foe = nearest_foe(w);
    bool knowingly = magic.aim == Aim_nearest || !kin_unknown(w, kin_parent(w, item));
    if (magic.aim != Aim_self && knowingly && !kin_alive(w, foe))
        return cannot(w, "There is no foe in sight.");

    say(w, "You %s %s.", verb, some(w, item, 1).text);
    learn(w, item);
    if (--kin_mut(w, item, Stack)->count <= 0) kin_destroy(w, item);
    if (magic.aim == Aim_all) {
        KIN_EACH_ON (w, e, brain, Brain, here(w).level)
            if (foe_in_sight(w, e)) apply_effects(w, magic.effects, e);
    } else {
        apply_effects(w, magic.effects, magic.aim == Aim_self ? player(w) : foe);
    }
    return end_turn(w);
}

bool hero_use(kin_world *w, kin_entity item) {
    const Magic *magic = kin_get(w, item, Magic);
    if (magic) return expend(w, item, *magic, kin_string(w, magic->verb));
    if (!equip(w, item)) return false;
    learn(w, item);
    return end_turn(w);
}

bool throwable(const kin_world *w, kin_entity item) {
    const Magic *magic = kin_get(w, item, Magic);
    return magic && (magic->aim == Aim_nearest ||
                     kin_proto_is(w, kin_parent(w, item), kin_proto_find(w, "potion")));
}

bool hero_throw(kin_world *w, kin_entity item) {
    if (!throwable(w, item)) return cannot(w, "That is not for throwing.");
    Magic magic = {.aim = Aim_nearest, .effects = kin_get(w, item, Magic)->effects};
    return expend(w, item, magic, "throw");
}

bool hero_rest(kin_world *w) {
    const Health *health = kin_get(w, player(w), Health);
    if (hunted(w)) return cannot(w, "Not while you are hunted.");
    return health->hp < health->max ? end_turn(w) : cannot(w, "You are rested.");
}

/* Travel keeps to known ground, and steps on no trap or fountain unasked. */
static bool safe(const kin_world *w, kin_place at) {
    return cell_is(w, at, SEEN) && walkable(w, at) && !kin_proto_get(w, terrain_at(w, at), Magic);
}

static bool head_for(kin_world *w, cell_test *goal, const char *otherwise) {
    paths p;
    find_paths(w, here(w), safe, &p);
    int found = nearest_cell(w, &p, 1, goal);
    return found < 0 ? cannot(w, otherwise) : hero_step(w, p.cells[found].heading);
}

static bool has_foe(const kin_world *w, kin_place at) {
    return foe_in_sight(w, creature_at(w, at));
}

bool hero_fight(kin_world *w) {
    for (int d = 0; d < DIRECTIONS; d++) /* even one that stands on a trap */
        if (has_foe(w, beside(here(w), d))) return hero_step(w, d);
    return head_for(w, has_foe, "There is no foe within reach.");
}

static bool unexplored(const kin_world *w, kin_place at) {
    if (cell_is(w, at, SEARCHED)) return false;
    for (int d = 0; d < DIRECTIONS; d++)
        if (!cell_is(w, beside(at, d), SEEN) && on_map(w, beside(at, d))) return true;
    KIN_EACH_AT (w, e, at.level, at.x, at.y)
        if (kin_kind_of(w, e) == KIN_KIND_Item || kin_kind_of(w, e) == KIN_KIND_Container)
            return true;
    return false;
}

bool hero_explore(kin_world *w) {
    if (hunted(w)) return cannot(w, "Not while you are hunted.");
    return head_for(w, unexplored, "There is nothing left to explore here.");
}

static bool take_stairs(kin_world *w, cell_test *stairs, int way) {
    if (!stairs(w, here(w))) return head_for(w, stairs, "You know of no such stairs.");
    if (!enter_floor(w, this_run(w)->depth + way)) return cannot(w, "The way is shut.");
    say(w, "Floor %d: %s.", this_run(w)->depth, kin_name(w, here(w).level));
    return end_turn(w);
}

bool hero_descend(kin_world *w) {
    return take_stairs(w, leads_down, 1);
}

bool hero_ascend(kin_world *w) {
    return take_stairs(w, leads_up, -1);
}
