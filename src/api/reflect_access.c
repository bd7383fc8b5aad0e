/* Reading and writing values of any type through paths. */
#include "api/reflect.h"
#include "store/ledger.h"

#include <inttypes.h>

kin_status kin_path_get(const kin_world *world, kin_subject subject, const kin_path *path,
                        kin_value *value) {
    path_cursor end;
    kin_status status = route_follow(world, subject, path, &end);
    if (value)
        *value = status == KIN_OK ? (kin_value){type_handle(world, end.type), end.value}
                                  : (kin_value){0};
    return status;
}

static bool refuse_absent(kin_world *world, kin_subject subject, uint32_t component) {
    const store *store = &world->state.store;
    const char *name = store_component(store, component)->name;
    if (subject_is_proto(subject))
        return report_fail(&world->report, KIN_ERR_NOT_FOUND, "%s has no %s",
                           proto_id(store, (uint32_t)subject), name);
    return report_fail(&world->report, KIN_ERR_NOT_FOUND, "@%" PRIu64 " has no %s",
                       kin_uid((kin_entity){subject}), name);
}

bool check_writable(kin_world *world, kin_subject subject, const kin_path *path,
                    const type **wanted) {
    route route = route_of(world, path);
    if (!check_route(world, path, &route) || !subject_check(&world->state.store, subject))
        return false;
    path_cursor end;
    route_follow(world, subject, path, &end);
    *wanted = end.type;
    return end.value || route.whole || refuse_absent(world, subject, route.component);
}

static void write_whole(kin_world *world, kin_subject subject, uint32_t component,
                        const void *value) {
    store *store = &world->state.store;
    if (!subject_is_proto(subject)) {
        store_set(store, kin_slot((kin_entity){subject}), component, value, OWNS_SET);
        return;
    }
    edit_list group = {0};
    if (world_record(world, store->protos.at[subject].shown, component, value, &group))
        world_edit_proto(world, (uint32_t)subject, &group);
    vec_free(&world->heap, &group);
}

void route_write(kin_world *world, kin_subject subject, const kin_path *path, const void *value) {
    store *store = &world->state.store;
    reading reading = state_reading(&world->state, KIN_ERR_VALUE);
    path_cursor cursor;
    path_begin(&reading.context, NULL, path->text, &cursor);
    if (!*cursor.rest) {
        write_whole(world, subject, cursor.component, value);
        return;
    }
    cursor.value = subject_get(store, subject, cursor.component);
    edit_list group = {0};
    if (path_set(&reading, cursor, value, &group)) {
        if (subject_is_proto(subject))
            world_edit_proto(world, (uint32_t)subject, &group);
        else
            store_edit(store, kin_slot((kin_entity){subject}), group.at, OWNS_COPIED);
    }
    vec_free(&world->heap, &group);
}

kin_status kin_path_set(kin_world *world, kin_subject subject, const kin_path *path,
                        const kin_value *value) {
    const type *wanted = NULL;
    if (check_writable(world, subject, path, &wanted) &&
        check_typed_value(world, value, wanted, path->text))
        route_write(world, subject, path, value->bytes);
    return world_finish(world);
}

static void *own_bytes(kin_world *world, kin_entity entity, const kin_path *path, kin_type type) {
    store *store = &world->state.store;
    route route = route_of(world, path);
    if (!check_route(world, path, &route) || !store_check_entity(store, entity) ||
        !check_type_handle(world, type, route.type, path->text))
        return NULL;
    unsigned char *own = (unsigned char *)store_get(store, entity, route.component);
    if (!route.direct)
        report_fail(&world->report, KIN_ERR_VALUE,
                    "%s cannot be written in place: it goes through more than records and arrays",
                    path->text);
    else if (!own)
        refuse_absent(world, entity.bits, route.component);
    else if (store_ownership(store, kin_slot(entity), route.component) == INHERITS)
        own = store_copy_inherited(store, kin_slot(entity), route.component);
    return own && route.direct ? own + route.offset : NULL;
}

void *kin_path_mut(kin_world *world, kin_subject entity, const kin_path *path, kin_type type) {
    void *own = own_bytes(world, (kin_entity){entity}, path, type);
    if (!own) world_finish(world);
    return own;
}

/* ---- Whole components ------------------------------------------------------------------------ */

kin_status kin_path_remove(kin_world *world, kin_subject subject, const kin_path *path) {
    store *store = &world->state.store;
    route route = route_of(world, path);
    if (check_whole_route(world, path, &route) && subject_check(store, subject)) {
        if (subject_is_proto(subject))
            world_remove_from_proto(world, (uint32_t)subject, route.component);
        else
            store_remove(store, kin_slot((kin_entity){subject}), route.component);
    }
    return world_finish(world);
}

kin_status kin_path_revert(kin_world *world, kin_subject subject, const kin_path *path) {
    store *store = &world->state.store;
    route route = route_of(world, path);
    if (check_whole_route(world, path, &route) && subject_check(store, subject)) {
        if (subject_is_proto(subject))
            world_revert_proto(world, (uint32_t)subject, route.component);
        else
            store_revert(store, kin_slot((kin_entity){subject}), route.component);
    }
    return world_finish(world);
}

kin_status kin_path_bare(const kin_world *world, kin_subject entity, const kin_path *path,
                         kin_type type, void *bytes) {
    const store *store = &world->state.store;
    route route = route_of(world, path);
    kin_entity handle = {entity};
    if (!route.type) return KIN_ERR_SCHEMA;
    if (!store_alive(store, handle)) return KIN_ERR_DEAD;
    if (!route.whole || type != type_handle(world, route.type) || !bytes) return KIN_ERR_VALUE;
    bool found = store_read_bare(store, kin_slot(handle), route.component, bytes);
    return found ? KIN_OK : KIN_ERR_NOT_FOUND;
}

kin_ownership kin_path_ownership(const kin_world *world, kin_subject entity, const kin_path *path) {
    const store *store = &world->state.store;
    route route = route_of(world, path);
    kin_entity handle = {entity};
    if (!route.whole || !store_alive(store, handle)) return KIN_LACKS;
    ownership how = store_ownership(store, kin_slot(handle), route.component);
    if (how == REMOVED) return KIN_REMOVED;
    if (!store_get(store, handle, route.component)) return KIN_LACKS;
    if (how == INHERITS) return KIN_INHERITS;
    return how == OWNS_SET ? KIN_OWNS_SET : KIN_OWNS_COPY;
}

/* ---- Making prototypes ----------------------------------------------------------------------- */

typedef struct proto_request {
    const char *kind;
    bool abstract;
    const kin_part *parts;
    size_t count;
} proto_request;

static bool fill_from_parts(kin_world *world, const char *id, proto *proto, const void *user) {
    const proto_request *request = user;
    const names *kinds = &world->state.store.schema.kind_names;
    proto->abstract = request->abstract;
    if (request->kind && *request->kind) {
        proto->kind = names_find(kinds, request->kind) + 1;
        if (!proto->kind)
            return report_fail(&world->report, KIN_ERR_SCHEMA, "%s: unknown kind \"%s\"%s", id,
                               request->kind,
                               report_hint(&world->report, request->kind, kinds, NULL).text);
    }
    if (request->count && !request->parts)
        return report_fail(&world->report, KIN_ERR_VALUE, "%s: the parts are at NULL", id);
    for (size_t i = 0; i < request->count; i++) {
        const kin_part *part = &request->parts[i];
        route route = route_of(world, part->component);
        if (!check_whole_route(world, part->component, &route) ||
            !check_typed_value(world, &part->value, route.type, part->component->text) ||
            !world_give_component(world, id, proto, route.component, part->value.bytes))
            return false;
    }
    return true;
}

kin_subject kin_proto_make(kin_world *world, const char *id, kin_subject parent, const char *kind,
                           bool abstract, const kin_part *parts, size_t count) {
    kin_proto handle = {parent > KIN_SLOT_MASK_ ? UINT32_MAX : (uint32_t)parent};
    return world_make_proto(world, id, handle, fill_from_parts,
                            &(proto_request){kind, abstract, parts, count})
        .bits;
}
