#include "fuzz/play.h"

#include "api/world.h"

enum { MOST_NAMES = 32, MOST_ENTITIES = 24, TURNS = 24 };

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

static void spawn_things(kin_world *world) {
    const catalog *catalog = &world->state.catalog;
    kin_entity level = kin_level_from(world, pick_name(world, &catalog->map_ids), 1);
    kin_stamp(world, pick_name(world, &catalog->map_ids), KIN_ANY_DEPTH, level, 0, 0);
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

static void take_turn(kin_world *world) {
    kin_entity entity = pick_entity(world);
    kin_proto proto = pick_proto(world);
    switch (kin_random(world, "fuzz", 0, 13)) {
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
    default: copy_component(world, entity, proto, false);
    }
}

void play(kin_world *world) {
    spawn_things(world);
    for (int turn = 0; turn < TURNS; turn++) take_turn(world);
    kin_entity other = pick_entity(world);
    kin_update(world, KIN_NO_ENTITY, look_at, &other);
    kin_collect(world);
}
