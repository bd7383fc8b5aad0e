/* Picking up, stacking and spilling. */
#include "game.h"

/* A goblin is not declared a Container, but has what one needs, and so spills as a chest does. */
void spill(kin_world *w, kin_entity holder) {
    Container container;
    if (!kin_as(w, holder, Container, &container)) return;
    kin_place at = kin_where(w, holder);
    KIN_EACH_IN (w, e, holder) {
        if (kin_kind_of(w, e) != KIN_KIND_Item) continue;
        kin_set_place(w, e, at);
        mark_cell(w, at, SEARCHED, false);
    }
}

/* Adds `item` to a stack that differs from it only in size, or else gives it a slot. */
static bool stow(kin_world *w, kin_entity item) {
    kin_entity hero = player(w);
    int slots = 0;
    KIN_EACH_IN (w, e, hero) {
        if (kin_kind_of(w, e) != KIN_KIND_Item) continue;
        slots++;
        if (kin_get(w, e, Gear) || !kin_equal_except(w, e, item, Stack)) continue;
        kin_mut(w, e, Stack)->count += kin_get(w, item, Stack)->count;
        return kin_destroy(w, item) == KIN_OK;
    }
    return slots < kin_get(w, hero, Inventory)->slots && kin_put(w, item, hero) == KIN_OK;
}

static void pick_up(kin_world *w, kin_entity item) {
    phrase name = item_name(w, item);
    const Treasure *treasure = kin_get(w, item, Treasure);
    if (kin_get(w, item, Prize)) {
        kin_put(w, item, player(w));
        say(w, "You take %s!", name.text);
        edit_run(w)->outcome = Outcome_won;
    } else if (treasure) {
        uint32_t count = (uint32_t)kin_get(w, item, Stack)->count;
        kin_mut(w, player(w), Career)->gold += treasure->gold * count;
        kin_destroy(w, item);
        say(w, "You pocket %s.", name.text);
    } else {
        say(w, stow(w, item) ? "You pick up %s." : "You have no room for %s.", name.text);
    }
}

bool gather(kin_world *w) {
    kin_place at = here(w);
    bool found = false;
    KIN_EACH_AT (w, e, at.level, at.x, at.y) {
        if (kin_kind_of(w, e) != KIN_KIND_Container) continue;
        say(w, "You break open %s.", the(w, e).text);
        spill(w, e);
        kin_destroy(w, e);
        found = true;
    }
    KIN_EACH_AT (w, e, at.level, at.x, at.y) {
        if (kin_kind_of(w, e) != KIN_KIND_Item) continue;
        pick_up(w, e);
        found = true;
    }
    mark_cell(w, at, SEARCHED, true);
    return found;
}
