/* Finding and changing one entity's place. */
#include "rogue/links.h"
#include "rogue/sources.h"

#include <inttypes.h>

kin_place place_of(const state *state, kin_entity entity) {
    const place_link *link = places_find(&state->places, kin_slot(entity));
    if (!link || !link->parent || !store_alive(&state->store, entity)) return (kin_place){0};

    kin_entity parent = node_entity(state, link->parent);
    if (!link->cell) return (kin_place){.holder = parent};
    uint32_t cell = link->cell - 1, width = link_at(&state->places, link->parent)->grid->width;
    return (kin_place){.level = parent, .x = (int)(cell % width), .y = (int)(cell / width)};
}

static bool refuse_no_cell(state *state, kin_entity level, int x, int y) {
    if (!store_check_entity(&state->store, level)) return false;
    const grid *cells = level_grid(state, level);
    if (!cells)
        return report_fail(state->store.report, KIN_ERR_VALUE, "@%" PRIu64 " is not a level",
                           kin_uid(level));
    return report_fail(state->store.report, KIN_ERR_VALUE,
                       "level @%" PRIu64 " is %" PRIu32 " by %" PRIu32 ", and has no cell (%d, %d)",
                       kin_uid(level), cells->width, cells->height, x, y);
}

static COLD bool refuse_place(state *state, kin_place place) {
    if (place.holder.bits && place.level.bits)
        return report_fail(state->store.report, KIN_ERR_VALUE,
                           "a place has a holder or a level, not both");
    if (block_of(state, place_container(place)))
        return report_fail(state->store.report, KIN_ERR_VALUE,
                           "@%" PRIu64 " is asleep: wake it before putting anything there",
                           kin_uid(place_container(place)));
    if (place.holder.bits) return store_refuse_entity(&state->store, place.holder);
    return refuse_no_cell(state, place.level, place.x, place.y);
}

bool place_check(state *state, kin_place place) {
    kin_entity container = place_container(place);
    if (!container.bits) return true;
    const place_link *link = places_find(&state->places, kin_slot(container));
    bool fits = place.holder.bits ? !place.level.bits
                                  : link && grid_cell(link->grid, place.x, place.y) != NOT_FOUND;
    return (fits && store_alive(&state->store, container) && !(link && link->block)) ||
           refuse_place(state, place);
}

bool place_attach(state *state, kin_entity entity, kin_place place) {
    if (place.holder.bits) return link_move(state, node_of(entity), node_of(place.holder), 0);
    if (place.level.bits) {
        const grid *cells = link_at(&state->places, node_of(place.level))->grid;
        uint32_t cell = grid_cell(cells, place.x, place.y) + 1;
        return link_move(state, node_of(entity), node_of(place.level), cell);
    }
    if (places_find(&state->places, kin_slot(entity))) link_detach(state, node_of(entity));
    return true;
}

bool place_move(state *state, kin_entity entity, kin_place place) {
    kin_entity container = place_container(place);
    if (kin_same(container, entity))
        return report_fail(state->store.report, KIN_ERR_CYCLE,
                           "@%" PRIu64 " cannot go inside itself", kin_uid(entity));
    if (container.bits && place_within(state, container, entity))
        return report_fail(state->store.report, KIN_ERR_CYCLE,
                           "@%" PRIu64 " cannot go inside @%" PRIu64 ", which is inside it",
                           kin_uid(entity), kin_uid(container));
    if (!store_has_bonds(&state->store)) return place_attach(state, entity, place);
    return remix_end(&state->store,
                     sources_plan_move(state, entity, place) && place_attach(state, entity, place));
}
