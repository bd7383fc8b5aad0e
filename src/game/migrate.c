/* Brings a save of game version 1 up to date. The upgrade has already renamed Active to Worn, and
 * given all that the packs define its new form. */
#include "game.h"

/* An enchantment was a change to the item's own Stats, and is now a mixin for each point. */
static void migrate_gear(kin_world *w, kin_entity item) {
    kin_reveal(w, item); /* nothing was secret */
    const Stats *plain = kin_proto_get(w, kin_parent(w, item), Stats);
    if (!plain || !kin_owns(w, item, Stats)) return;
    Stats *own = kin_mut(w, item, Stats);
    int power = clamp(own->power - plain->power, 0, 999);
    int armor = clamp(own->armor - plain->armor, 0, 999);
    own->power -= power;
    own->armor -= armor;
    while (power-- > 0) kin_mix(w, item, kin_proto_find(w, "sharpened"), KIN_NO_ENTITY);
    while (armor-- > 0) kin_mix(w, item, kin_proto_find(w, "hardened"), KIN_NO_ENTITY);
}

static bool saved_field(const kin_world *saved, const char *id, phrase path, phrase *json) {
    return kin_proto_get_field(saved, kin_proto_find(saved, id), path.text, json->text,
                               sizeof json->text) > 0;
}

/* An Effect was a record, which does not convert to a variant. So a prototype that only the save
 * has, from a mod that is now left out, has lost its effects. Each takes back the fields that its
 * case has; setting another fails, and changes nothing. */
static void migrate_effects(kin_world *w, const kin_world *saved, kin_proto p, const char *list) {
    const char *id = kin_proto_id(w, p);
    phrase json;
    if (!kin_proto_get_field(w, p, list, NULL, 0) ||
        saved_field(w, id, words("%s[0]", list), &json))
        return;
    for (int i = 0; saved_field(saved, id, words("%s[%d].does", list, i), &json); i++) {
        kin_proto_set_field(w, p, list, words("{\"append\": [%s]}", json.text).text);
        const phrase fields[] = {words("%s[%d].amount", list, i), words("%s[%d].what", list, i)};
        for (int f = 0; f < 2; f++)
            if (saved_field(saved, id, fields[f], &json))
                kin_proto_set_field(w, p, fields[f].text, json.text);
    }
}

kin_status migrate(kin_world *w, const kin_world *saved, uint32_t from, void *user) {
    (void)from, (void)user;
    if (!this_run(w)) return KIN_OK; /* no game of delve, as session_open() will say */
    KIN_EACH (w, item, Gear) migrate_gear(w, item);
    KIN_EACH (w, condition, Condition) kin_revert(w, condition, Worn);
    KIN_EACH_PROTO (w, p) {
        migrate_effects(w, saved, p, "Magic.effects");
        migrate_effects(w, saved, p, "Special.effects");
    }
    for (int depth = 1; floor_at(w, depth).bits; depth++) {
        kin_entity level = floor_at(w, depth);
        edit_run(w)->deepest = (uint8_t)depth;
        EACH_CELL (at, level)
            if (cell_is(w, at, SEEN)) remember(w, at);
        if (!kin_same(level, here(w).level)) kin_sleep(w, level);
    }
    return KIN_OK;
}
