#include "store/agreement.h"

#include <string.h>

static void expect_value(const trial *trial, const char *whose, int component, const void *bytes,
                         value wanted) {
    value found = value_at(trial->world, component, bytes);
    EXPECT(trial, same_value(found, wanted), "%s of %s is %d {%d %d %d}, not %d {%d %d %d}",
           model_components[component].name, whose, found.present, found.fields[0], found.fields[1],
           found.fields[2], wanted.present, wanted.fields[0], wanted.fields[1], wanted.fields[2]);
}

static void expect_proto(const trial *trial, int number) {
    const kin_world *world = trial->world;
    const model_protos *protos = &trial->model.protos;
    const model_proto *wearer = &protos->at[look_wearer(protos, number)];
    const char *id = model_id(number);
    kin_proto proto = trial_proto(trial, number), parent = kin_proto_parent(world, proto);
    EXPECT(trial, !strcmp(kin_proto_id(world, parent), model_id(protos->at[number].parent)), "%s",
           id);
    EXPECT(trial, kin_proto_spawnable(world, proto) == !protos->at[number].abstract, "%s", id);
    EXPECT(trial, kin_unknown(world, proto) == is_unknown(protos, number), "%s", id);
    EXPECT(trial, !strcmp(kin_called(world, proto), text_for(wearer->called).text), "%s", id);
    EXPECT(trial, !strcmp(kin_look_name(world, proto), text_for(wearer->look).text), "%s", id);
    for (int i = 0; i < COMPONENTS; i++)
        expect_value(trial, id, i, kin_proto_get_(world, proto, key_of(i)),
                     shown_value(protos, number, i));
}

static void expect_protos(const trial *trial) {
    const model_protos *protos = &trial->model.protos;
    int count = 1;
    const char *previous = "";
    KIN_EACH_PROTO (trial->world, proto) {
        EXPECT(trial, strcmp(previous, kin_proto_id(trial->world, proto)) < 0, "after %s",
               previous);
        previous = kin_proto_id(trial->world, proto);
        count++;
    }
    EXPECT(trial, count == protos->count, "%d prototypes", count);
    for (int i = 1; i < protos->count; i++) expect_proto(trial, i);

    size_t known = 0;
    for (int i = HEALING; i <= SPEED; i++) {
        if (!protos->at[i].discovery) continue;
        size_t earlier = 0;
        for (int j = HEALING; j <= SPEED; j++)
            earlier += protos->at[j].discovery && protos->at[j].discovery < protos->at[i].discovery;
        EXPECT(trial, kin_discovery(trial->world, earlier).bits == trial_proto(trial, i).bits, "%s",
               model_id(i));
        known++;
    }
    EXPECT(trial, !kin_discovery(trial->world, known).bits, "%zu are known", known);
}

static void expect_place(const trial *trial, const model_entity *entity) {
    uint32_t slot = kin_slot(entity->handle);
    kin_place place = kin_where(trial->world, entity->handle);
    kin_entity container = entity->cell == HELD ? place.holder : place.level;
    kin_entity other = entity->cell == HELD ? place.level : place.holder;
    EXPECT(trial, kin_same(container, entity->container) && !other.bits, "slot %u", slot);
    EXPECT(trial, !place.level.bits || place.y * LEVEL_WIDTH + place.x == entity->cell, "slot %u",
           slot);

    kin_entity items[MAX_SLOTS];
    int count = model_contents(&trial->model, entity->handle, items), seen = 0;
    KIN_EACH_IN (trial->world, item, entity->handle)
        EXPECT(trial, seen < count && kin_same(item, items[seen++]), "in slot %u", slot);
    KIN_EACH_WITHIN (trial->world, item, entity->handle, 0, 0, LEVEL_WIDTH, LEVEL_HEIGHT)
        EXPECT(trial, seen < count && kin_same(item, items[seen++]), "on slot %u", slot);
    EXPECT(trial, seen == count, "slot %u holds %d", slot, seen);
}

static void expect_entity(const trial *trial, const model_entity *entity) {
    const kin_world *world = trial->world;
    kin_entity handle = entity->handle;
    const char *id = model_id(entity->proto);
    EXPECT(trial, kin_alive(world, handle), "an entity of %s", id);
    EXPECT(trial, kin_same(kin_find(world, kin_uid(handle)), handle), "an entity of %s", id);
    EXPECT(trial, !strcmp(kin_proto_id(world, kin_parent(world, handle)), id), "%s", id);
    EXPECT(trial, kin_kind_of(world, handle) == declared_kind(&trial->model.protos, entity->proto),
           "an entity of %s", id);
    for (int i = 0; i < COMPONENTS; i++) {
        const void *bytes = kin_get_(world, handle, key_of(i), model_components[i].size);
        expect_value(trial, "an entity", i, bytes, model_get(&trial->model, entity, i));
        EXPECT(trial, kin_owns_(world, handle, key_of(i)) == (entity->tenures[i] >= COPIED),
               "%s on an entity of %s", model_components[i].name, id);
    }
    expect_place(trial, entity);
}

/* The entities that a loop is yet to visit. By now, kin_get_() is known to agree with the model. */
typedef struct itinerary {
    const trial *trial;
    unsigned with, without; /* a bit for each component */
    int slot;
} itinerary;

static kin_entity next_stop(itinerary *route) {
    while (route->slot < MAX_SLOTS) {
        kin_entity entity = route->trial->model.slots[route->slot++].handle;
        unsigned has = 0;
        for (uint32_t i = 0; entity.bits && i < COMPONENTS; i++)
            if ((route->with | route->without) >> i & 1 &&
                kin_get_(route->trial->world, entity, key_of((int)i), model_components[i].size))
                has |= 1U << i;
        if (entity.bits && has == route->with) return entity;
    }
    return KIN_NO_ENTITY;
}

#define BIT(T) (1U << KIN_ID_##T)
#define EXPECT_LOOP(with, without, loop, holds)                                     \
    do {                                                                            \
        itinerary route = {trial, with, without, 0};                                \
        loop EXPECT(trial, kin_same(e, next_stop(&route)) && (holds), "%s", #loop); \
        EXPECT(trial, !next_stop(&route).bits, "%s", #loop);                        \
    } while (0)
#define EXPECT_COMPONENT_LOOP(T) \
    EXPECT_LOOP(BIT(T), 0, KIN_EACH_AS (world, e, view, T), view == kin_get(world, e, T))

static void expect_loops(const trial *trial) {
    const kin_world *world = trial->world;
    unsigned creature = BIT(Name) | BIT(Health) | BIT(Brain);
    EXPECT_LOOP(0, 0, KIN_EACH_ENTITY (world, e), true);
    EXPECT_COMPONENT_LOOP(Health);
    EXPECT_COMPONENT_LOOP(Armor);
    EXPECT_COMPONENT_LOOP(Brain);
    EXPECT_COMPONENT_LOOP(Memory);
    EXPECT_COMPONENT_LOOP(Turn);
    EXPECT_COMPONENT_LOOP(Route);
    EXPECT_COMPONENT_LOOP(Flying);
    EXPECT_LOOP(creature, 0, KIN_EACH_AS (world, e, view, Creature),
                view.Name == kin_get(world, e, Name) && view.Brain == kin_get(world, e, Brain));
    EXPECT_LOOP(creature, BIT(Armor),
                KIN_EACH_WHERE (world, e, KIN_WITH(Creature), KIN_WITHOUT(Gear)), true);
    EXPECT_LOOP(0, BIT(Flying), KIN_EACH_WHERE (world, e, KIN_WITHOUT(Flying)), true);
}

static void expect_hooks(const trial *trial, int slot, int component) {
    const model_entity *entity = &trial->model.slots[slot];
    value was = model_get(&trial->before, &trial->before.slots[slot], component);
    value is = model_get(&trial->model, entity, component);
    bool assigned = trial->assigned.bits && kin_same(trial->assigned, entity->handle) &&
                    trial->assigned_component == component;
    bool changed = was.present && is.present && (assigned || !same_value(was, is));
    const int *calls = trial->calls[slot][component];
    const char *name = model_components[component].name;
    EXPECT(trial, calls[GAINED] == (!was.present && is.present), "%s in slot %d", name, slot);
    EXPECT(trial, calls[LOST] == (was.present && !is.present), "%s in slot %d", name, slot);
    EXPECT(trial, calls[CHANGED] == (changed && !trial->unheard), "%s in slot %d", name, slot);
}

void expect_agreement(const trial *trial) {
    EXPECT(trial, kin_count(trial->world) == (size_t)trial->model.count, "%zu are alive",
           kin_count(trial->world));
    EXPECT(trial, !kin_alive(trial->world, trial->stale), "slot %u", kin_slot(trial->stale));
    expect_protos(trial);
    for (int slot = 0; slot < MAX_SLOTS; slot++) {
        const model_entity *entity = &trial->model.slots[slot];
        if (entity->handle.bits) expect_entity(trial, entity);
        if (!entity->handle.bits && !trial->before.slots[slot].handle.bits) continue;
        for (int i = 0; trial->options.hooks && i < COMPONENTS; i++) expect_hooks(trial, slot, i);
    }
    expect_loops(trial);
}
