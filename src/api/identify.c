/* The public calls on what the player knows. */
#include "api/world.h"
#include "save/sleep.h"

#include <string.h>

/* The look that a prototype shows, or NULL. */
static look *look_of(const kin_world *world, kin_proto proto) {
    const store *store = &world->state.store;
    uint32_t wearer = proto_exists(store, proto) ? proto_wearer(store, proto.bits) : 0;
    return wearer ? store->protos.at[wearer].look : NULL;
}

bool kin_unknown(const kin_world *world, kin_proto proto) {
    const look *look = look_of(world, proto);
    return look && !look->known;
}

kin_status kin_identify(kin_world *world, kin_proto proto) {
    state *state = &world->state;
    look_undo undo;
    if (store_check_proto(&state->store, proto) &&
        (!kin_unknown(world, proto) || rouse_wearers(state, proto.bits)) &&
        look_reveal(state, proto.bits, &undo) && undo.wearer &&
        !protos_refresh_look(&state->store, undo.wearer))
        look_conceal(state, &undo);
    roused_sleep(state, report_ok(&world->report));
    return world_finish(world);
}

kin_status kin_forget(kin_world *world, kin_proto proto) {
    state *state = &world->state;
    if (store_check_proto(&state->store, proto) &&
        (kin_unknown(world, proto) || rouse_wearers(state, proto.bits)))
        look_forget(state, proto.bits);
    roused_sleep(state, report_ok(&world->report));
    return world_finish(world);
}

static void call(kin_world *world, kin_proto proto, const char *nickname) {
    look *look = look_of(world, proto);
    if (!look || look->known) {
        report_fail(&world->report, KIN_ERR_VALUE,
                    "only an unknown prototype can have a nickname, and %s %s",
                    proto_id(&world->state.store, proto.bits),
                    look ? "is identified" : "has no look");
        return;
    }
    kin_text called = intern_text(world->interner, nickname, strlen(nickname));
    if (!world->heap.failed) look->called = called;
}

kin_status kin_call(kin_world *world, kin_proto proto, const char *nickname) {
    if (store_check_proto(&world->state.store, proto) &&
        world_check_text(world, nickname, KIN_MAX_TEXT, "nickname"))
        call(world, proto, nickname);
    return world_finish(world);
}

const char *kin_called(const kin_world *world, kin_proto proto) {
    const look *look = look_of(world, proto);
    return look ? interned_string(world->interner, look->called) : "";
}

const char *kin_look_name(const kin_world *world, kin_proto proto) {
    const look *look = look_of(world, proto);
    return look ? interned_string(world->interner, look_name(&look->edits)) : "";
}

kin_proto kin_discovery(const kin_world *world, size_t index) {
    const index_vec *discoveries = &world->state.looks.discoveries;
    return index < discoveries->count ? (kin_proto){discoveries->at[index]} : KIN_NO_PROTO;
}
