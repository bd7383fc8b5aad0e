/* Carrying entities over: the same handles, in the same places. */
#include "rogue/copier.h"
#include "upgrade/carry.h"

#include <inttypes.h>

static kin_proto convert_terrain(carrier *carrier, kin_proto terrain) {
    kin_proto carried = carry_proto(carrier, terrain);
    const char *id = proto_id(&carrier->from->store, terrain.bits);
    if (*id && !carried.bits && report_first(carrier->report, hash_string(id, TYPE_PROTO)))
        report_warning(carrier->report, NOWHERE, "%s is cut, so its cells now have no terrain", id);
    return carried;
}

static void convert_cells(carrier *carrier, grid *cells) {
    kin_proto old = KIN_NO_PROTO, converted = KIN_NO_PROTO;
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++) {
        if (!kin_proto_same(cells->terrain[cell], old)) {
            old = cells->terrain[cell];
            converted = convert_terrain(carrier, old);
        }
        cells->terrain[cell] = converted;
    }
}

static void destroy_cut(carrier *carrier) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    uint32_t before = to->count;
    STORE_EACH (slot, from) {
        kin_entity entity = store_entity_at(from, slot);
        uint32_t parent = store_parent(from, slot);
        if (parent && carrier->protos[parent] == 0 && store_alive(to, entity))
            place_discard(carrier->to, entity);
    }
    if (to->count != before)
        report_note(carrier->report, "destroyed %u %s: those of cut prototypes, and what they held",
                    before - to->count, before - to->count == 1 ? "entity" : "entities");
}

uint32_t carry_parent(carrier *carrier, uint32_t slot) {
    return carry_proto(carrier, (kin_proto){store_parent(&carrier->from->store, slot)}).bits;
}

static void ask_for_parent(carrier *carrier, uint32_t slot) {
    const store *to = &carrier->to->store;
    uint32_t parent = carry_parent(carrier, slot);
    const char *id = proto_id(to, parent);
    const store *from = &carrier->from->store;
    if (to->protos.at[parent].abstract && !from->protos.at[store_parent(from, slot)].abstract &&
        report_first(carrier->report, hash_string(id, TYPE_ENTITY)))
        report_warning(carrier->report, to->protos.at[parent].at,
                       "%s is now abstract, but @%" PRIu64 " is one; its entities live on. To make "
                       "them something else, give the abstract prototype a new id, and list this "
                       "one in \"renames\"",
                       id, kin_uid(store_entity_at(to, slot)));
}

static void convert_grid(carrier *carrier, kin_entity entity) {
    grid *cells = level_grid(carrier->to, entity);
    if (!cells) return;
    convert_cells(carrier, cells);
    carry_layers(carrier, entity, cells);
}

static bool ask_for_population(carrier *carrier) {
    const store *to = &carrier->to->store;
    BATCH_EACH (slot, carrier, to) {
        ask_for_parent(carrier, slot);
        carry_ask_for_mixins(carrier, slot);
        convert_grid(carrier, store_entity_at(to, slot));
    }
    return report_ok(carrier->report);
}

bool carry_population(carrier *carrier) {
    const store *from = &carrier->from->store;
    STORE_EACH (slot, from) {
        kin_entity root = store_entity_at(from, slot), copy;
        bool is_root = carrier->scope == CARRY_TREE
                           ? kin_same(root, carrier->root)
                           : carrier->scope != CARRY_DEFINITIONS &&
                                 !places_contain(&carrier->from->places, slot);
        if (is_root && !copy_trees(carrier->to, carrier->from, COPY_BARE, &root, &copy, 1))
            return false;
    }
    destroy_cut(carrier);
    return ask_for_population(carrier);
}

bool carry_population_within(carrier *carrier, kin_entity root) {
    if (!copy_bare_within(carrier->to, carrier->from, root)) return false;
    convert_grid(carrier, root);
    return ask_for_population(carrier);
}
