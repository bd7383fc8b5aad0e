/* Reading and editing fields by name. */
#include "api/reflect.h"
#include "base/utf8.h"
#include "pack/pack.h"
#include "type/number.h"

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

size_t world_write_json(const kin_world *world, const type *type, const void *value, char *json,
                        size_t size) {
    bounded_sink sink = {json, json ? size : 0, 0};
    if (sink.size) json[0] = '\0';
    if (!value) return 0;
    if (type_is(type, TYPES_INTEGER) && type->size <= sizeof(uint32_t)) { /* never in quotes */
        char digits[NUMBER_TEXT_SIZE];
        write_bounded(&sink, digits,
                      number_format_i64((int64_t)load_number(type, value).real, digits));
        return sink.length;
    }

    heap heap = heap_from(world->heap.allocator); /* the world's own is not to be written */
    json_writer writer;
    json_start(&writer, write_bounded, &sink, (json_style){0});
    writing writing = {.context = store_context(&world->state.store), .json = &writer};
    writing.context.heap = &heap;
    value_write(&writing, type, value);
    return json_flush(&writer) ? sink.length : 0;
}

/* `value` is the whole component that the path begins with, or NULL. */
static size_t write_field(const kin_world *world, path_cursor *cursor, const void *value,
                          char *json, size_t size) {
    value_context context = store_context(&world->state.store);
    cursor->value = value;
    if (!value || !(path_follow(&context, cursor) || path_is_at_tag(cursor)) || cursor->absent)
        return world_write_json(world, NULL, NULL, json, size);
    if (!*cursor->rest) return world_write_json(world, cursor->type, cursor->value, json, size);
    type cases = type_of_tag(TYPE_ENUM); /* a variant's tag reads as an enum of its cases */
    cases.names = cursor->type->names;
    return world_write_json(world, &cases, cursor->value, json, size);
}

size_t kin_get_field(const kin_world *world, kin_entity entity, const char *path, char *json,
                     size_t size) {
    const store *store = &world->state.store;
    value_context context = store_context(store);
    path_cursor cursor;
    bool found = path && path_begin(&context, NULL, path, &cursor);
    return write_field(world, &cursor, found ? store_get(store, entity, cursor.component) : NULL,
                       json, size);
}

static size_t write_proto_field(const kin_world *world, kin_proto proto, bool truly,
                                const char *path, char *json, size_t size) {
    const store *store = &world->state.store;
    value_context context = store_context(store);
    path_cursor cursor;
    const void *value = NULL;
    if (path && proto_exists(store, proto) && path_begin(&context, NULL, path, &cursor)) {
        const struct proto *found = &store->protos.at[proto.bits];
        value = row_find(truly ? found->truth : found->shown, cursor.component);
    }
    return write_field(world, &cursor, value, json, size);
}

size_t kin_proto_get_field(const kin_world *world, kin_proto proto, const char *path, char *json,
                           size_t size) {
    return write_proto_field(world, proto, false, path, json, size);
}

size_t kin_proto_get_true_field(const kin_world *world, kin_proto proto, const char *path,
                                char *json, size_t size) {
    return write_proto_field(world, proto, true, path, json, size);
}

/* An edit by name of an entity or, if that is none, of a prototype. */
typedef struct named_change {
    const store *store;
    kin_entity entity;
    kin_proto proto;
    path_cursor cursor;
} named_change;

static bool visit_until_uid(walker *walker, const type *type, void *value, const trail *at) {
    (void)at;
    kin_entity *wanted = walker->user, found;
    memcpy(&found, value, type->size);
    if (kin_uid(found) != kin_uid(*wanted)) return true;
    *wanted = found;
    return false;
}

/* "@17" may be dead, as kin_get_field() can give it. If the component has that handle, it stays. */
static kin_entity find_named_entity(void *user, uint64_t uid) {
    const named_change *change = user;
    kin_entity found = store_find(change->store, uid);
    if (found.bits || uid >= change->store->head.next_uid) return found;
    value_context context = store_context(change->store);
    found = presumed_entity(uid);
    value_walk(&(walker){&context, TYPE_BIT(TYPE_ENTITY), visit_until_uid, .user = &found},
               change->cursor.type, change->cursor.value, TRAIL_START(""));
    return found;
}

static bool read_change(kin_world *world, named_change *change, const char *path, const char *value,
                        edit_list *group) {
    const store *store = change->store = &world->state.store;
    reading reading = state_reading(&world->state, KIN_ERR_VALUE);
    reading.find_entity = find_named_entity;
    reading.user = change;
    if (!path)
        return reading_error(&reading, NOWHERE, "wanted a path such as Health.hp, found NULL");
    if (!utf8_valid(path, strlen(path)))
        return reading_error(&reading, NOWHERE, "the path is not valid UTF-8");

    reading.status = KIN_ERR_NOT_FOUND;
    if (!path_begin(&reading.context, &reading, path, &change->cursor)) return false;
    reading.status = KIN_ERR_VALUE;
    uint32_t component = change->cursor.component;
    const void *present = change->entity.bits
                              ? store_get(store, change->entity, component)
                              : row_find(store->protos.at[change->proto.bits].truth, component);
    if (present) change->cursor.value = present;
    return path_read_edit(&reading, change->cursor, value, group);
}

/* Whether text is an integer as JSON writes it, and too short to overflow. */
static bool read_plain_integer(const char *text, int64_t *integer) {
    enum { MOST_DIGITS = 15 };
    bool negative = *text == '-';
    const char *digits = text + negative;
    int64_t magnitude = 0;
    int count = 0;
    for (; count < MOST_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++)
        magnitude = magnitude * 10 + (digits[count] - '0');
    *integer = negative ? -magnitude : magnitude;
    return count && !digits[count] && (*digits != '0' || !text[1]);
}

static NOINLINE void edit_field(kin_world *world, kin_entity entity, const char *path,
                                const char *value) {
    store *store = &world->state.store;
    named_change change = {.entity = entity};
    edit_list group = {0};
    if (store_check_entity(store, entity) && read_change(world, &change, path, value, &group))
        store_edit(store, kin_slot(entity), group.at, *change.cursor.rest ? OWNS_COPIED : OWNS_SET);
    vec_free(&world->heap, &group);
}

kin_status kin_set_field(kin_world *world, kin_entity entity, const char *path, const char *value) {
    int64_t integer;
    if (!path || !value || !read_plain_integer(value, &integer) ||
        !route_try_integer(world, entity, route_named(world, path), integer))
        edit_field(world, entity, path, value);
    return world_finish(world);
}

kin_status kin_proto_set_field(kin_world *world, kin_proto proto, const char *path,
                               const char *value) {
    edit_list group = {0};
    if (store_check_proto(&world->state.store, proto) &&
        read_change(world, &(named_change){.proto = proto}, path, value, &group))
        world_edit_proto(world, proto.bits, &group);
    vec_free(&world->heap, &group);
    return world_finish(world);
}
