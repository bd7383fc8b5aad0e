/* Reading and editing fields by name. */
#include "api/world.h"

#include <string.h>

typedef struct bounded_sink {
    char *bytes;
    size_t size, length;
} bounded_sink;

static bool write_bounded(void *user, const char *bytes, size_t size) {
    bounded_sink *sink = user;
    if (sink->length + 1 < sink->size) {
        size_t room = sink->size - 1 - sink->length, kept = size < room ? size : room;
        memcpy(sink->bytes + sink->length, bytes, kept);
        sink->bytes[sink->length + kept] = '\0';
    }
    sink->length += size;
    return true;
}

/* `value` is the field's whole component, or NULL. */
static size_t write_field(const store *store, const field_ref *field, const unsigned char *value,
                          bounded_sink sink) {
    if (sink.size) sink.bytes[0] = '\0';
    if (!value) return 0;
    heap heap = heap_from(store->heap->allocator); /* the world's own is not to be written */
    json_writer json;
    json_start(&json, write_bounded, &sink, (json_style){0});
    writing writing = {store_context(store), &json, false};
    writing.context.heap = &heap;
    value_write(&writing, field->type, value + field->offset);
    json_flush(&json);
    return heap.failed ? 0 : sink.length;
}

size_t kin_get_field(const kin_world *world, kin_entity entity, const char *path, char *json,
                     size_t size) {
    const store *store = &world->state.store;
    field_ref field;
    bool found = path && schema_find_path(&store->schema, path, &field);
    return write_field(store, &field, found ? store_get(store, entity, field.component) : NULL,
                       (bounded_sink){json, json ? size : 0, 0});
}

size_t kin_proto_get_field(const kin_world *world, kin_proto proto, const char *path, char *json,
                           size_t size) {
    const store *store = &world->state.store;
    field_ref field;
    bool found =
        path && proto_exists(store, proto) && schema_find_path(&store->schema, path, &field);
    return write_field(store, &field,
                       found ? row_find(store->protos.at[proto.bits].shown, field.component) : NULL,
                       (bounded_sink){json, json ? size : 0, 0});
}

static kin_entity find_live_entity(void *store, uint64_t uid) {
    return store_find(store, uid);
}

static bool parse(kin_world *world, const char *path, const char *value, field_ref *field,
                  edit_list *group) {
    store *store = &world->state.store;
    reading reading = {.context = store_context(store),
                       .report = &world->report,
                       .status = KIN_ERR_VALUE,
                       .unplaced = true,
                       .find_entity = find_live_entity,
                       .user = store};
    return edits_parse(&reading, path, value, field, group) && report_ok(&world->report);
}

kin_status kin_set_field(kin_world *world, kin_entity entity, const char *path, const char *value) {
    store *store = &world->state.store;
    field_ref field;
    edit_list group = {0};
    if (store_check_entity(store, entity) && parse(world, path, value, &field, &group)) {
        const edit *cursor = group.at;
        store_edit(store, kin_slot(entity), &cursor, group.at + group.count,
                   field.whole ? OWNS_SET : OWNS_COPIED);
    }
    vec_free(&world->heap, &group);
    return world_finish(world);
}

kin_status kin_proto_set_field(kin_world *world, kin_proto proto, const char *path,
                               const char *value) {
    field_ref field;
    edit_list group = {0};
    if (store_check_proto(&world->state.store, proto) && parse(world, path, value, &field, &group))
        world_edit_proto(world, proto.bits, &group);
    vec_free(&world->heap, &group);
    return world_finish(world);
}
