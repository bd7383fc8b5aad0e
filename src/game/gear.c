/* Worn gear and conditions act on their bearer as mixins, of which they are the source. So the
 * rules read a creature's components and add nothing up, and whatever is dropped, destroyed or
 * runs out takes its mixins with it. */
#include "game.h"

#include <string.h>

enum { MAX_GIFTS = 64, BLOWS_TO_KNOW = 8 };

stat_value stat_at(Stats s, int index) {
    const stat_value all[STAT_COUNT] = {{"power", s.power}, {"armor", s.armor},
                                        {"dodge", s.dodge}, {"speed", s.speed},
                                        {"regen", s.regen}, {"stagger", s.stagger}};
    return all[index];
}

/* The mixin "+5 power", say. Materials and enchantments give more amounts than data could list, so
 * each is made when it is first needed. */
static kin_proto bonus(kin_world *w, stat_value stat) {
    phrase id = words("%+d %s", stat.amount, stat.name);
    kin_proto mixin = kin_proto_find(w, id.text);
    if (mixin.bits) return mixin;
    mixin = kin_proto_new(w, id.text, KIN_NO_PROTO, KIN_ABSTRACT);
    kin_proto_set_field(w, mixin, words("Stats.%s", stat.name).text,
                        words("{\"add\": %d}", stat.amount).text);
    return mixin;
}

static int gifts_of(kin_world *w, kin_entity source, kin_proto gifts[MAX_GIFTS]) {
    if (!kin_get(w, source, Worn) && kin_kind_of(w, source) != KIN_KIND_Condition) return 0;
    int count = 0;
    for (int i = 0; i < STAT_COUNT && kin_get(w, source, Stats); i++) {
        stat_value stat = stat_at(stats_of(w, source), i);
        if (stat.amount) gifts[count++] = bonus(w, stat);
    }
    const Grants *grants = kin_get(w, source, Grants);
    for (size_t i = 0; grants && i < kin_list_count(w, grants->mixins) && count < MAX_GIFTS; i++)
        gifts[count++] = kin_list_items(w, grants->mixins, kin_proto)[i];
    return count;
}

void bestow(kin_world *w, kin_entity source) {
    kin_entity holder = kin_where(w, source).holder, from;
    kin_proto gifts[MAX_GIFTS], mixin;
    int count = gifts_of(w, source, gifts);
    for (size_t i = 0; (mixin = kin_mixin(w, holder, i, &from)).bits; i++) {
        if (!kin_same(from, source)) continue;
        int found = 0;
        while (found < count && !kin_proto_same(gifts[found], mixin)) found++;
        if (found < count)
            gifts[found] = gifts[--count]; /* it is there already */
        else if (kin_unmix(w, holder, mixin, source) == KIN_OK)
            i--;
    }
    for (int i = 0; i < count; i++) kin_mix(w, holder, gifts[i], source);
}

/* New data may have changed what a sword or a condition gives. */
void bestow_all(kin_world *w) {
    KIN_EACH (w, item, Worn) bestow(w, item);
    KIN_EACH (w, condition, Condition) bestow(w, condition);
}

kin_entity worn(const kin_world *w, kin_entity holder, Slot slot) {
    KIN_EACH_IN (w, e, holder) {
        const Gear *gear = kin_get(w, e, Gear);
        if (gear && gear->slot == slot && kin_get(w, e, Worn)) return e;
    }
    return KIN_NO_ENTITY;
}

/* The hooks on Worn tell the player, and call bestow(). */
bool take_off(kin_world *w, kin_entity item) {
    if (!kin_get(w, item, Worn)) return true;
    if (!kin_get(w, item, Cursed)) return kin_revert(w, item, Worn) == KIN_OK;
    appraise(w, item);
    return cannot(w, words("Your %s will not come off.", kin_name(w, item)).text);
}

bool equip(kin_world *w, kin_entity item) {
    const Gear *gear = kin_get(w, item, Gear);
    if (!gear) return cannot(w, "You can find no use for that.");
    kin_entity old = worn(w, kin_where(w, item).holder, gear->slot);
    return take_off(w, old) && (kin_same(old, item) || kin_set(w, item, Worn, {0}) == KIN_OK);
}

void enchant(kin_world *w, kin_entity item, kin_proto mixin, int times) {
    if (!kin_alive(w, item)) {
        say(w, "The magic finds nothing to settle on.");
        return;
    }
    phrase before = words("%s", kin_name(w, item));
    for (int i = 0; i < times; i++) kin_mix(w, item, mixin, KIN_NO_ENTITY);
    kin_reveal(w, item);
    bestow(w, item);
    say(w, "Your %s glows. It is now %s.", before.text, some(w, item, 1).text);
}

void uncurse(kin_world *w, kin_entity item) {
    if (!kin_get(w, item, Cursed)) return;
    kin_proto mixin;
    for (size_t i = 0; (mixin = kin_mixin(w, item, i, NULL)).bits; i++)
        if (kin_proto_get(w, mixin, Cursed) && kin_unmix(w, item, mixin, KIN_NO_ENTITY) == KIN_OK)
            i--;
    if (kin_get(w, item, Cursed)) kin_remove(w, item, Cursed); /* it was made that way */
    bestow(w, item);
    say(w, "A curse lifts from your %s.", kin_name(w, item));
}

bool untried(const kin_world *w, kin_entity item) {
    return kin_get(w, item, Gear) && !kin_revealed(w, item);
}

void appraise(kin_world *w, kin_entity item) {
    if (!untried(w, item)) return;
    phrase before = words("%s", kin_name(w, item));
    kin_reveal(w, item);
    if (strcmp(words("%s", kin_name(w, item)).text, before.text) == 0)
        say(w, "Your %s holds no secrets.", before.text);
    else
        say(w, "Your %s proves to be %s.", before.text, some(w, item, 1).text);
}

void try_gear(kin_world *w, bool weapon) {
    KIN_EACH_IN (w, e, player(w))
        if (kin_get(w, e, Worn) && untried(w, e) &&
            (kin_get(w, e, Gear)->slot == Slot_weapon) == weapon &&
            ++kin_mut(w, e, Worn)->blows >= BLOWS_TO_KNOW)
            appraise(w, e);
}
