/* Reading prototypes. */
#include "api/world.h"

kin_proto kin_proto_find(const kin_world *world, const char *id) {
    uint32_t number = id ? names_find(&world->state.store.proto_ids, id) : NOT_FOUND;
    return (kin_proto){number == NOT_FOUND ? 0 : number};
}

/* A handle that names no prototype reads as number 0, which has no parent and no components. */
static const proto *proto_of(const kin_world *world, kin_proto proto) {
    const store *store = &world->state.store;
    return &store->protos.at[proto_exists(store, proto) ? proto.bits : 0];
}

const char *kin_proto_id(const kin_world *world, kin_proto proto) {
    return proto_id(&world->state.store, proto.bits);
}

const char *kin_proto_name(const kin_world *world, kin_proto proto) {
    const Name *name = kin_proto_get(world, proto, Name);
    return name ? kin_string(world, name->text) : "";
}

kin_proto kin_proto_parent(const kin_world *world, kin_proto proto) {
    return (kin_proto){proto_of(world, proto)->parent};
}

bool kin_proto_is(const kin_world *world, kin_proto proto, kin_proto ancestor) {
    const store *store = &world->state.store;
    return proto_exists(store, proto) && proto_is(store, proto.bits, ancestor.bits);
}

bool kin_proto_spawnable(const kin_world *world, kin_proto proto) {
    return proto_exists(&world->state.store, proto) && !proto_of(world, proto)->abstract;
}

kin_proto kin_proto_after_(const kin_world *world, kin_proto proto) {
    const store *store = &world->state.store;
    if (proto.bits && !proto_exists(store, proto)) return KIN_NO_PROTO;
    return (kin_proto){id_order_after(store, proto_id(store, proto.bits))};
}

const void *kin_proto_get_(const kin_world *world, kin_proto proto, uint64_t key) {
    return row_find(proto_of(world, proto)->shown, store_keyed(&world->state.store, key));
}

const void *kin_proto_get_true_(const kin_world *world, kin_proto proto, uint64_t key) {
    return row_find(proto_of(world, proto)->truth, store_keyed(&world->state.store, key));
}

const char *kin_proto_true_name(const kin_world *world, kin_proto proto) {
    const Name *name = kin_proto_get_true(world, proto, Name);
    return name ? kin_string(world, name->text) : "";
}
