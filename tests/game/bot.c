#include "bot.h"

static bool does(const kin_world *w, kin_entity item, Effect_case deed) {
    const Magic *magic = kin_get(w, item, Magic);
    for (size_t i = 0; magic && i < kin_list_count(w, magic->effects); i++)
        if (kin_list_items(w, magic->effects, Effect)[i].tag == deed) return true;
    return false;
}

/* Whether it puts a condition on its victim that descends from `family`. */
static bool afflicts(const kin_world *w, kin_entity item, const char *family) {
    const Magic *magic = kin_get(w, item, Magic);
    return does(w, item, Effect_afflict) &&
           kin_list_items(w, magic->effects, Effect)->tag == Effect_afflict &&
           kin_proto_is(w, kin_list_items(w, magic->effects, Effect)->as.afflict.what,
                        kin_proto_find(w, family));
}

static int worth(const kin_world *w, kin_entity gear) {
    const Stats *s = kin_get(w, gear, Stats);
    const Grants *grants = kin_get(w, gear, Grants);
    int gifts = grants ? 20 * (int)kin_list_count(w, grants->mixins) : 0;
    return s ? gifts + 10 * s->power + 15 * s->armor + 2 * s->dodge + 2 * s->speed + s->regen / 4
             : 0;
}

static bool fight_with(kin_world *w, kin_entity item) {
    const Magic *magic = kin_get(w, item, Magic);
    if (!magic || kin_unknown(w, kin_parent(w, item))) return false;
    const Health *health = kin_get(w, player(w), Health);
    kin_entity foe = nearest_foe(w);
    bool strong = kin_get(w, foe, Health)->hp > 3 * stats_of(w, player(w)).power;
    bool close = distance(kin_where(w, foe), here(w)) <= 1;

    if (does(w, item, Effect_heal) || does(w, item, Effect_teleport))
        return health->hp * 3 < health->max && hero_use(w, item);
    if (magic->aim == Aim_nearest) return (strong || !close) && hero_use(w, item);
    if (magic->aim == Aim_all) return health->hp * 2 < health->max && hero_use(w, item);
    if (afflicts(w, item, "ailment")) return strong && hero_throw(w, item);
    return afflicts(w, item, "condition") && strong && close && health->hp * 3 < health->max * 2 &&
           hero_use(w, item);
}

static bool tidy_with(kin_world *w, kin_entity item) {
    const Gear *gear = kin_get(w, item, Gear);
    if (gear && !kin_get(w, item, Worn))
        return worth(w, item) > worth(w, worn(w, player(w), gear->slot)) ? hero_use(w, item)
                                                                         : hero_drop(w, item);
    bool lasting = does(w, item, Effect_sharpen) || does(w, item, Effect_harden) ||
                   does(w, item, Effect_strengthen) || does(w, item, Effect_toughen) ||
                   does(w, item, Effect_map) || does(w, item, Effect_identify) ||
                   does(w, item, Effect_summon) || does(w, item, Effect_imbue) ||
                   does(w, item, Effect_uncurse);
    return (lasting || kin_unknown(w, kin_parent(w, item))) && hero_use(w, item);
}

static bool try_items(kin_world *w, bool (*use)(kin_world *, kin_entity)) {
    KIN_EACH_IN (w, item, player(w))
        if (kin_kind_of(w, item) == KIN_KIND_Item && use(w, item)) return true;
    return false;
}

void bot_move(kin_world *w) {
    const Health *health = kin_get(w, player(w), Health);
    bool tired = health->hp * 10 < health->max * 9;
    bool moved = hunted(w)
                     ? try_items(w, fight_with) || hero_fight(w)
                     : (tired && hero_rest(w)) || try_items(w, tidy_with) ||
                           (kin_alive(w, nearest_foe(w)) && hero_fight(w)) || hero_explore(w) ||
                           hero_descend(w) || hero_step(w, kin_random(w, "bot", 0, DIRECTIONS - 1));
    if (!moved) end_turn(w);
}
