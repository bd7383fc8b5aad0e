#include "fuzz/play.h"

#include "api/world.h"

#include <kindred/reflect.h>

enum { MOST_NAMES = 32, MOST_ENTITIES = 24, TURNS = 32 };

/* Numbers differ between a world and its save, so definitions are taken in the order of ids. */
static const char *pick_name(kin_world *world, const names *set) {
    uint32_t order[MOST_NAMES];
    uint32_t count = set->count <= MOST_NAMES ? names_sort(set, order) : 0;
    return count ? set->at[order[kin_random(world, "fuzz", 0, (int32_t)count - 1)]] : "none";
}

static kin_proto pick_proto(kin_world *world) {
    int32_t left = kin_random(world, "fuzz", 0, (int32_t)world->state.store.proto_count);
    KIN_EACH_PROTO (world, proto)
        if (left-- == 0) return proto;
    return KIN_NO_PROTO;
}

static kin_entity pick_entity(kin_world *world) {
    int32_t left = kin_random(world, "fuzz", 0, (int32_t)kin_count(world));
    KIN_EACH_ENTITY (world, entity)
        if (left-- == 0) return entity;
    return KIN_NO_ENTITY;
}

static kin_visit look_at(kin_world *world, kin_entity entity, void *other) {
    (void)kin_name(world, entity);
    (void)kin_equal(world, entity, *(kin_entity *)other);
    return KIN_VISIT_CONTENTS;
}

/* Marks the first cell, in a layer of bytes. */
static void write_layers(kin_world *world, kin_entity level) {
    const char *layers[MOST_NAMES];
    size_t count = kin_names(world, KIN_ALL_LAYERS, layers, MOST_NAMES);
    for (size_t i = 0; count <= MOST_NAMES && i < count; i++) {
        kin_family family;
        uint8_t *cells = kin_level_layer(world, level.bits, layers[i], &family);
        if (cells && family == KIN_IS_U8) cells[0] = 200;
    }
}

static void spawn_things(kin_world *world) {
    const catalog *catalog = &world->state.catalog;
    kin_entity level = kin_level_from(world, pick_name(world, &catalog->map_ids), 1);
    kin_stamp(world, pick_name(world, &catalog->map_ids), KIN_ANY_DEPTH, level, 0, 0);
    kin_stamp_turned(world, pick_name(world, &catalog->map_ids), 9, level, 0, 0, 1, true);
    write_layers(world, level);
    kin_roll(world, pick_name(world, &catalog->table_ids), 3, (kin_place){.level = level}, NULL);
    KIN_EACH_PROTO (world, proto)
        if (kin_count(world) < MOST_ENTITIES) kin_spawn(world, proto);
}

/* Gives one thing the value that another has. */
static void copy_component(kin_world *world, kin_entity entity, kin_proto proto, bool to_proto) {
    const char *component = pick_name(world, &world->state.store.schema.component_names);
    char json[512];
    size_t size = kin_get_field(world, pick_entity(world), component, json, sizeof json);
    const char *value = size && size < sizeof json ? json : "{}";
    if (to_proto)
        kin_proto_set_field(world, proto, component, value);
    else
        kin_set_field(world, entity, component, value);
}

static uint32_t pick_below(kin_world *world, size_t count) {
    return (uint32_t)kin_random(world, "fuzz", 0, (int32_t)count - 1);
}

/* Appends one step into a value of this type, and returns the type that it leads to, or NULL. */
static const type *pick_step(kin_world *world, const type *outer, buffer *path) {
    static const char *const keys[] = {"0", "1", "$reset", "$keys", "\"]\""};
    if (outer->tag == TYPE_VARIANT)
        outer = outer->fields[pick_below(world, outer->field_count)].type;
    if (outer->tag == TYPE_RECORD && outer->field_count) {
        uint32_t number = pick_below(world, outer->field_count);
        buffer_printf(path, ".%s", outer->names.at[number]);
        return outer->fields[number].type;
    }
    const type *key = outer->tag == TYPE_MAP ? outer->fields->type : NULL;
    if (key && key->tag == TYPE_ENUM)
        buffer_printf(path, "[%s]", pick_name(world, &key->names));
    else if (key && key->tag == TYPE_PROTO)
        buffer_printf(path, "[%s]", kin_proto_id(world, pick_proto(world)));
    else if (type_element(outer) && outer->tag != TYPE_OPTIONAL)
        buffer_printf(path, "[%s]",
                      keys[pick_below(world, key && key->tag == TYPE_TEXT ? COUNT_OF(keys) : 2)]);
    return type_element(outer);
}

/* Several edits of one place, so that a prototype's fold. */
static void edit_by_path(kin_world *world, kin_entity entity, kin_proto proto) {
    static const char *const values[] = {"null",
                                         "{}",
                                         "[]",
                                         "1",
                                         "{\"add\":1}",
                                         "{\"scale\":2}",
                                         "{\"wrap\":\"{n} {}\"}",
                                         "{\"append\":[1]}",
                                         "{\"remove\":[1]}",
                                         "{\"append\":\"a\"}",
                                         "{\"remove\":\"a\"}"};
    const schema *schema = &world->state.store.schema;
    const char *component = pick_name(world, &schema->component_names);
    uint32_t number = names_find(&schema->component_names, component);
    if (number == NOT_FOUND) return;
    heap plain = heap_from((kin_allocator){0});
    buffer path = {.heap = &plain};
    buffer_add_string(&path, component);
    const type *inner = schema->components.at[number].type;
    for (uint32_t steps = 1 + pick_below(world, 4); inner && steps > 0; steps--)
        inner = pick_step(world, inner, &path);
    for (int i = 0; i < 4; i++) {
        const char *value = inner && inner->tag == TYPE_VARIANT && i % 2
                                ? pick_name(world, &inner->names)
                                : values[pick_below(world, COUNT_OF(values))];
        kin_set_field(world, entity, buffer_string(&path), value);
        kin_proto_set_field(world, proto, buffer_string(&path), value);
    }
    buffer_free(&path);
}

/* A write between two mixes leaves a last edit, for the unmix to work on. */
static void mix_and_write(kin_world *world, kin_entity entity, kin_proto mixin) {
    kin_mix(world, entity, mixin, pick_below(world, 2) ? pick_entity(world) : KIN_NO_ENTITY);
    edit_by_path(world, entity, KIN_NO_PROTO);
    kin_mix(world, entity, pick_proto(world), KIN_NO_ENTITY);
}

static void unmix_one(kin_world *world) {
    KIN_EACH_ENTITY (world, entity) {
        kin_entity source;
        kin_proto mixin = kin_mixin(world, entity, pick_below(world, 2), &source);
        if (kin_unmix(world, entity, mixin, source) == KIN_OK) return;
    }
}

static void take_turn(kin_world *world) {
    kin_entity entity = pick_entity(world);
    kin_proto proto = pick_proto(world);
    switch (kin_random(world, "fuzz", 0, 25)) {
    case 0: kin_clone(world, entity); break;
    case 1: kin_destroy(world, entity); break;
    case 2: kin_put(world, entity, pick_entity(world)); break;
    case 3: kin_set_parent(world, entity, proto); break;
    case 4: kin_proto_set_parent(world, proto, pick_proto(world)); break;
    case 5: kin_proto_rename(world, proto, "renamed"); break;
    case 6: kin_proto_new(world, "made", proto); break;
    case 7: kin_identify(world, proto); break;
    case 8: kin_forget(world, proto); break;
    case 9: kin_call(world, proto, "called"); break;
    case 10: kin_remove(world, entity, Name); break;
    case 11: kin_proto_remove(world, proto, Name); break;
    case 12: copy_component(world, entity, proto, true); break;
    case 13: copy_component(world, entity, proto, false); break;
    case 14: kin_mix(world, entity, proto, KIN_NO_ENTITY); break;
    case 15:
    case 16: mix_and_write(world, entity, proto); break;
    case 17:
    case 18: unmix_one(world); break;
    case 19: kin_reveal(world, entity); break;
    case 20: kin_set_available(world, proto, !kin_available(world, proto)); break;
    case 21: (kin_asleep(world, entity) ? kin_wake : kin_sleep)(world, entity); break;
    default: edit_by_path(world, entity, proto);
    }
}

void play(kin_world *world) {
    spawn_things(world);
    for (int turn = 0; turn < TURNS; turn++) take_turn(world);
    kin_entity other = pick_entity(world);
    kin_update(world, KIN_NO_ENTITY, look_at, &other);
    kin_collect(world);
}
