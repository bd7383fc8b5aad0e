/* show --json. */
#include "cli/show.h"

/* NULL and "" are null. */
static void write_optional(json_writer *json, const char *key, const char *text) {
    json_key(json, key);
    if (text && *text)
        json_string(json, text);
    else
        json_null(json);
}

static void write_number(json_writer *json, const char *key, uint64_t number) {
    json_key(json, key);
    json_u64(json, number);
}

static void write_identity(json_writer *json, const kin_world *world, target target) {
    const store *store = &world->state.store;
    write_optional(json, "prototype", kin_proto_id(world, target.proto));
    json_key(json, "name");
    json_string(json, target.entity.bits ? kin_name(world, target.entity)
                                         : kin_proto_name(world, target.proto));
    write_optional(json, "called", kin_called(world, target.proto));
    json_key(json, "unknown");
    json_bool(json, kin_unknown(world, target.proto));
    write_optional(json, "kind", kind_name(store, target_row(store, target)));
}

static void write_components(writing *writing, const session *session, target target) {
    const store *store = session_store(session);
    json_key(writing->json, "components");
    json_begin_object(writing->json);
    VEC_EACH (const uint32_t, number, &session->components) {
        const void *value = target_value(store, target, *number);
        if (!value) continue;
        json_key(writing->json, store_component(store, *number)->name);
        value_write(writing, store_component(store, *number)->type, value);
    }
    json_end_object(writing->json);
}

static void write_proto(writing *writing, const session *session, target target) {
    const kin_world *world = session->world;
    json_writer *json = writing->json;
    json_begin_object(json);
    write_identity(json, world, target);
    write_optional(json, "parent", kin_proto_id(world, kin_proto_parent(world, target.proto)));
    json_key(json, "abstract");
    json_bool(json, !kin_proto_spawnable(world, target.proto));
    write_components(writing, session, target);
    json_end_object(json);
}

/* ---- Entities -------------------------------------------------------------------------------- */

static void write_place(json_writer *json, kin_place place) {
    json_key(json, "holder");
    if (place.holder.bits)
        json_u64(json, kin_uid(place.holder));
    else
        json_null(json);

    json_key(json, "cell");
    if (!place.level.bits) {
        json_null(json);
        return;
    }
    json_begin_object(json);
    write_number(json, "level", kin_uid(place.level));
    write_number(json, "x", (uint64_t)place.x);
    write_number(json, "y", (uint64_t)place.y);
    json_end_object(json);
}

static void write_grid(json_writer *json, const grid *cells) {
    json_key(json, "grid");
    if (!cells) {
        json_null(json);
        return;
    }
    json_begin_object(json);
    write_optional(json, "map", cells->map);
    write_number(json, "width", cells->width);
    write_number(json, "height", cells->height);
    json_end_object(json);
}

/* The names of the components whose ownership is from `least` to `most`. */
static void write_ownership(json_writer *json, const char *key, const session *session,
                            kin_entity entity, ownership least, ownership most) {
    const store *store = session_store(session);
    json_key(json, key);
    json_begin_array(json);
    VEC_EACH (const uint32_t, number, &session->components) {
        ownership how = store_ownership(store, kin_slot(entity), *number);
        if (how >= least && how <= most) json_string(json, store_component(store, *number)->name);
    }
    json_end_array(json);
}

static void write_entity(writing *writing, const session *session, const label_index *labels,
                         kin_entity entity) {
    const kin_world *world = session->world;
    json_writer *json = writing->json;
    target target = {entity, kin_parent(world, entity)};
    json_begin_object(json);
    write_number(json, "uid", kin_uid(entity));
    write_number(json, "slot", kin_slot(entity));
    write_identity(json, world, target);

    json_key(json, "labels");
    json_begin_array(json);
    EACH_LABEL (label, labels, entity) json_string(json, world->state.labels.names.at[label]);
    json_end_array(json);

    write_place(json, kin_where(world, entity));
    json_key(json, "contents");
    json_begin_array(json);
    KIN_EACH_IN (world, item, entity) json_u64(json, kin_uid(item));
    json_end_array(json);
    write_grid(json, level_grid(&world->state, entity));

    write_ownership(json, "owns", session, entity, OWNS_COPIED, OWNS_SET);
    write_ownership(json, "removed", session, entity, REMOVED, REMOVED);
    write_components(writing, session, target);
    json_end_object(json);
}

bool show_json(session *session, const label_index *labels, target target) {
    bool all = !target.entity.bits && !target.proto.bits;
    json_output output;
    writing *writing = output_to_stdout(&output, session, all ? 1 : 2);
    if (all) {
        json_begin_array(writing->json);
        KIN_EACH_ENTITY (session->world, entity)
            if (!writing->json->failed) write_entity(writing, session, labels, entity);
        json_end_array(writing->json);
    } else if (target.entity.bits) {
        write_entity(writing, session, labels, target.entity);
    } else {
        write_proto(writing, session, target);
    }
    return output_end(&output);
}
