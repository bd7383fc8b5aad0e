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

static void write_flag(json_writer *json, const char *key, bool flag) {
    json_key(json, key);
    json_bool(json, flag);
}

static void write_uid(json_writer *json, kin_entity entity) {
    if (entity.bits)
        json_u64(json, kin_uid(entity));
    else
        json_null(json);
}

/* The JSON, with what is reused from one target to the next. */
typedef struct document {
    json_writer json;
    viewer *viewer;
    word_vec components, removals;
    buffer scratch;
} document;

/* Writes what entities and prototypes share, and lists the components for what follows. */
static void write_identity(document *out, kin_subject target) {
    const kin_world *world = out->viewer->world;
    json_writer *json = &out->json;
    kin_proto proto = proto_of(world, target);
    write_optional(json, "prototype", kin_proto_id(world, proto));
    json_key(json, "name");
    json_string(json, name_of(world, target));
    write_optional(json, "called", kin_called(world, proto));
    write_flag(json, "unknown", kin_unknown(world, proto));
    write_optional(json, "kind", kin_kind_name(world, target));

    out->components.count = 0;
    add_components(out->viewer, target, &out->components);
    sort_components(&out->components);
}

static void write_components(document *out, kin_subject target) {
    json_key(&out->json, "components");
    json_begin_object(&out->json);
    VEC_EACH (const char *, name, &out->components)
        write_member(&out->json, out->viewer, *name, component_value(out->viewer, target, *name),
                     &out->scratch);
    json_end_object(&out->json);
}

static void write_proto(document *out, kin_proto proto) {
    const kin_world *world = out->viewer->world;
    json_writer *json = &out->json;
    json_begin_object(json);
    write_identity(out, proto.bits);
    write_optional(json, "parent", kin_proto_id(world, kin_proto_parent(world, proto)));
    write_flag(json, "abstract", !kin_proto_spawnable(world, proto));
    json_key(json, "mixins");
    json_begin_array(json);
    kin_proto mixin;
    for (uint32_t i = 0; (mixin = mixin_of(world, proto, i)).bits; i++)
        json_string(json, kin_proto_id(world, mixin));
    json_end_array(json);

    proto_traits traits = traits_of(world, proto);
    write_flag(json, "available", kin_available(world, proto));
    write_flag(json, "unique", traits.unique);
    write_flag(json, "secret", traits.secret);
    json_key(json, "order");
    json_i64(json, traits.order);
    write_components(out, proto.bits);
    json_end_object(json);
}

/* ---- Entities -------------------------------------------------------------------------------- */

static void write_place(json_writer *json, kin_place place) {
    json_key(json, "holder");
    write_uid(json, place.holder);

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

static void write_grid(json_writer *json, const kin_world *world, kin_entity entity) {
    kin_size size = kin_level_size(world, entity);
    json_key(json, "grid");
    if (!size.width) {
        json_null(json);
        return;
    }
    json_begin_object(json);
    write_optional(json, "map", map_of(world, entity));
    write_number(json, "width", (uint64_t)size.width);
    write_number(json, "height", (uint64_t)size.height);
    json_end_object(json);
}

static void write_used_layers(json_writer *json, const kin_world *world, kin_entity entity) {
    json_key(json, "layers");
    json_begin_array(json);
    const char *layer;
    for (uint32_t i = 0; (layer = used_layer(world, entity, i)); i++) json_string(json, layer);
    json_end_array(json);
}

static void write_mixed_in(document *out, kin_entity entity) {
    const kin_world *world = out->viewer->world;
    json_key(&out->json, "mixins");
    json_begin_array(&out->json);
    kin_proto mixin;
    for (size_t i = 0; (mixin = kin_mixin(world, entity, i, NULL)).bits; i++)
        json_string(&out->json, kin_proto_id(world, mixin));
    json_end_array(&out->json);

    json_key(&out->json, "sources");
    json_begin_array(&out->json);
    kin_entity source;
    for (size_t i = 0; kin_mixin(world, entity, i, &source).bits; i++)
        write_uid(&out->json, source);
    json_end_array(&out->json);
    write_flag(&out->json, "revealed", kin_revealed(world, entity));
}

static void write_ownership(document *out, kin_entity entity) {
    json_writer *json = &out->json;
    json_key(json, "owns");
    json_begin_array(json);
    VEC_EACH (const char *, name, &out->components)
        if (kin_path_ownership(out->viewer->world, entity.bits,
                               component_path(out->viewer, *name)) != KIN_INHERITS)
            json_string(json, *name);
    json_end_array(json);

    out->removals.count = 0;
    add_removals(out->viewer, entity.bits, &out->removals);
    sort_components(&out->removals);
    json_key(json, "removed");
    json_begin_array(json);
    VEC_EACH (const char *, name, &out->removals) json_string(json, *name);
    json_end_array(json);
}

static void write_touched_fields(document *out, kin_entity entity) {
    const kin_world *world = out->viewer->world;
    json_writer *json = &out->json;
    json_key(json, "touched");
    json_begin_object(json);
    VEC_EACH (const char *, name, &out->components) {
        uint32_t leaf = 0;
        const char *field = next_touched(world, entity, *name, &leaf);
        if (!field) continue;
        json_key(json, *name);
        json_begin_array(json);
        for (; field; field = next_touched(world, entity, *name, &leaf)) json_string(json, field);
        json_end_array(json);
    }
    json_end_object(json);
}

static void write_entity(document *out, const label_index *labels, kin_entity entity) {
    const kin_world *world = out->viewer->world;
    json_writer *json = &out->json;
    json_begin_object(json);
    write_number(json, "uid", kin_uid(entity));
    write_number(json, "slot", kin_slot(entity));
    write_identity(out, entity.bits);

    json_key(json, "labels");
    json_begin_array(json);
    EACH_LABEL (label, labels, entity) json_string(json, labels->labels.at[label]);
    json_end_array(json);

    write_place(json, kin_where(world, entity));
    json_key(json, "contents");
    json_begin_array(json);
    KIN_EACH_IN (world, item, entity) json_u64(json, kin_uid(item));
    json_end_array(json);
    write_grid(json, world, entity);
    write_used_layers(json, world, entity);
    write_flag(json, "asleep", kin_asleep(world, entity));
    write_mixed_in(out, entity);
    write_ownership(out, entity);
    write_touched_fields(out, entity);
    write_components(out, entity.bits);
    json_end_object(json);
}

bool show_json(session *session, const label_index *labels, kin_subject target) {
    document out = {.viewer = &session->viewer, .scratch.heap = &session->heap};
    json_to_stdout(&out.json, session, target ? 2 : 1);
    if (!target) {
        json_begin_array(&out.json);
        KIN_EACH_ENTITY (session->world, entity)
            if (!out.json.failed) write_entity(&out, labels, entity);
        json_end_array(&out.json);
    } else if (is_entity(target)) {
        write_entity(&out, labels, as_entity(target));
    } else {
        write_proto(&out, proto_of(session->world, target));
    }
    vec_free(&session->heap, &out.components);
    vec_free(&session->heap, &out.removals);
    buffer_free(&out.scratch);
    return json_flush(&out.json);
}
