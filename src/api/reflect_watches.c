/* Hooks by the name of a component. The store knows hooks by number, and a load renumbers the
 * components that data declares; so each such *watch* is bound to its number afresh. */
#include "api/reflect.h"

typedef struct watch {
    struct watch *next;
    kin_watch_fn *hook;
    void *user;
    unsigned events;
    uint32_t component;     /* where it is bound, or NOT_FOUND */
    buffer lost_value;      /* lent to the listener of a component that data declares */
    VEC(kin_entity) losers; /* those from which the reload under way takes the component */
    char name[];
} watch;

static void relay_gained(kin_world *world, kin_entity entity, void *user) {
    const watch *watch = user;
    watch->hook(world, entity.bits, KIN_GAINED, NULL, watch->user);
}

static void relay_changed(kin_world *world, kin_entity entity, void *user) {
    const watch *watch = user;
    watch->hook(world, entity.bits, KIN_CHANGED, NULL, watch->user);
}

static void relay_lost(kin_world *world, kin_entity entity, void *user) {
    const watch *watch = user;
    kin_value lost = {
        type_handle(world, store_component(&world->state.store, watch->component)->type),
        events_lost_value(&world->events, watch->component)};
    watch->hook(world, entity.bits, KIN_LOST, &lost, watch->user);
}

static kin_hooks relays_of(watch *watch, unsigned events) {
    return (kin_hooks){events & KIN_GAINED ? relay_gained : NULL,
                       events & KIN_CHANGED ? relay_changed : NULL,
                       events & KIN_LOST ? relay_lost : NULL, watch};
}

/* The number of the watch's component, if data declares it; else NOT_FOUND. */
static uint32_t data_component(const schema *schema, const watch *watch) {
    uint32_t number = names_find(&schema->component_names, watch->name);
    return number < schema->declared_components ? NOT_FOUND : number;
}

static void unbind_watches(kin_world *world) {
    VEC_EACH (listener, listener, &world->events.listeners)
        if (listener->component >= world->state.store.schema.declared_components)
            *listener = (struct listener){.component = listener->component};
}

void watches_bind(kin_world *world, const schema *schema) {
    if (!world->watches) return;
    unbind_watches(world);
    for (watch *watch = world->watches; watch; watch = watch->next) {
        uint32_t number = data_component(schema, watch);
        if (number >= world->events.listeners.count) continue;
        uint32_t size = schema->components.at[number].type->size;
        if (size >= watch->lost_value.capacity) continue; /* it is from a migration that failed */
        watch->component = number;
        world->events.listeners.at[number] =
            (listener){relays_of(watch, watch->events), number, size, watch->lost_value.bytes};
    }
}

/* Makes the room that watches_bind() needs, and may move what it has lent. */
static bool reserve_watch(kin_world *world, const schema *schema, watch *watch) {
    uint32_t number = data_component(schema, watch);
    if (number == NOT_FOUND) return true;
    events *events = &world->events;
    while (events->listeners.count <= number)
        if (!vec_push(&world->heap, &events->listeners,
                      (listener){.component = events->listeners.count}))
            return false;
    return buffer_reserve(&watch->lost_value, schema->components.at[number].type->size);
}

static watch *watch_named(kin_world *world, const char *name) {
    for (watch *watch = world->watches; watch; watch = watch->next)
        if (strcmp(watch->name, name) == 0) return watch;
    size_t size = strlen(name) + 1;
    watch *watch = heap_new(&world->heap, 1, sizeof *watch + size);
    if (!watch) return NULL;
    watch->next = world->watches;
    watch->lost_value.heap = &world->heap;
    memcpy(watch->name, name, size);
    return world->watches = watch;
}

static void set_watch(kin_world *world, uint32_t component, unsigned events, kin_watch_fn *hook,
                      void *user) {
    const schema *schema = &world->state.store.schema;
    watch *watch = watch_named(world, schema->components.at[component].name);
    if (!watch || !reserve_watch(world, schema, watch)) return;
    kin_hooks relays = relays_of(watch, events);
    if (component < schema->declared_components &&
        !events_listen(&world->events, component, schema->components.at[component].type->size,
                       &relays))
        return;
    watch->hook = hook;
    watch->user = user;
    watch->events = events;
    watch->component = component;
    if (!world->migrating) world_attach_hooks(world);
}

kin_status kin_path_watch(kin_world *world, const kin_path *path, unsigned events,
                          kin_watch_fn *hook, void *user) {
    route route = route_of(world, path);
    if (world_usable(world) && check_whole_route(world, path, &route))
        set_watch(world, route.component, hook ? events : 0, hook, user);
    return world_finish(world);
}

void watches_free(kin_world *world) {
    if (world->watches) unbind_watches(world);
    while (world->watches) {
        watch *watch = world->watches;
        world->watches = watch->next;
        buffer_free(&watch->lost_value);
        heap_free(&world->heap, watch);
    }
}

/* ---- Loads ----------------------------------------------------------------------------------- */

bool watches_prepare(kin_world *world, const schema *next) {
    for (watch *watch = world->watches; watch; watch = watch->next)
        if (!reserve_watch(world, next, watch)) return false;
    watches_bind(world, next);
    return true;
}

static bool spell_component(const store *store, uint32_t component, const void *value,
                            buffer *out) {
    json_writer json;
    buffer_cut(out, 0);
    json_start(&json, buffer_write, out, (json_style){0});
    value_write(&(writing){.context = store_context(store), .json = &json},
                store_component(store, component)->type, value);
    return json_flush(&json);
}

/* The two sides may lay the component out differently, so their values are compared as JSON. */
static bool announce_to_watch(kin_world *world, const store *next, watch *watch, buffer texts[2]) {
    const store *old = &world->state.store;
    uint32_t from = data_component(&old->schema, watch), to = data_component(&next->schema, watch);
    STORE_EACH (slot, old) {
        kin_entity entity = store_entity_at(old, slot);
        const void *before = from == NOT_FOUND ? NULL : store_get(old, entity, from);
        const void *after = to == NOT_FOUND ? NULL : store_get(next, entity, to);
        if (!after) {
            if (before && watch->events & KIN_LOST &&
                !vec_push(&world->heap, &watch->losers, entity))
                return false;
            continue;
        }
        if (before) {
            if (!(watch->events & KIN_CHANGED)) continue;
            if (!spell_component(old, from, before, &texts[0]) ||
                !spell_component(next, to, after, &texts[1]))
                return !world->heap.failed;
            if (strcmp(texts[0].bytes, texts[1].bytes) == 0) continue;
        }
        if (!events_announce(&world->events, entity, to, before, after)) return false;
    }
    return true;
}

bool watches_announce_reload(kin_world *world, const store *next) {
    buffer texts[2] = {{.heap = &world->heap}, {.heap = &world->heap}};
    bool ok = true;
    for (watch *watch = world->watches; ok && watch; watch = watch->next)
        ok = !watch->events || announce_to_watch(world, next, watch, texts);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return ok;
}

/* A loss cannot wait in the store's queue, since its component may have no number any more. These
 * run as if they were first in that queue. */
void watches_end_load(kin_world *world, bool loaded) {
    events *events = &world->events;
    if (loaded) events->committed = events->queue.count;
    events->delivering = true;
    for (watch *watch = world->watches; watch; watch = watch->next) {
        for (uint32_t i = 0; loaded && i < watch->losers.count && watch->events & KIN_LOST; i++)
            watch->hook(world, watch->losers.at[i].bits, KIN_LOST, NULL, watch->user);
        vec_free(&world->heap, &watch->losers);
    }
    events->delivering = false;
}
