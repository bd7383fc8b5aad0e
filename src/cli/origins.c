#include "cli/origins.h"

#include "api/world.h"
#include "cli/history.h"

typedef struct tracing {
    origins *origins;
    viewer *viewer;
} tracing;

/* What happens within a component or a variant is told by its fields. */
static origin latest_origin(const story *story) {
    bool whole_only = story->sort == OF_COMPONENT ||
                      (story->sort == OF_CONTAINER && story->type->tag == TYPE_VARIANT);
    for (uint32_t i = story->step_count; i-- > 0;)
        if (!whole_only || story->steps[i].origin.action != ADJUSTS) return story->steps[i].origin;
    return (origin){0};
}

static void note_story(void *user, const story *story) {
    origins *origins = ((tracing *)user)->origins;
    viewer *viewer = ((tracing *)user)->viewer;
    const char *path = arena_string(viewer->heap, &origins->arena, story->path);
    if (path && vec_push(viewer->heap, &origins->entries, latest_origin(story)))
        names_add(viewer->heap, &origins->paths, path);
    if (story->sort != OF_COMPONENT || story->value) return;
    const names *components = &viewer->world->state.store.schema.component_names;
    (void)vec_push(viewer->heap, &origins->removed,
                   components->at[names_find(components, story->path)]);
}

void origins_trace(origins *origins, viewer *viewer, kin_proto proto) {
    origins_free(origins, viewer->heap);
    if (!proto.bits) return;
    history_tell(viewer->heap, &viewer->world->state.store, proto.bits, true, note_story,
                 &(tracing){origins, viewer});
    if (viewer->world->heap.failed) world_finish(viewer->world);
}

void origins_free(origins *origins, heap *heap) {
    names_free(heap, &origins->paths);
    vec_free(heap, &origins->entries);
    vec_free(heap, &origins->removed);
    arena_free(heap, &origins->arena);
    *origins = (struct origins){0};
}

const origin *origin_of(const origins *origins, const char *path) {
    uint32_t number = names_find(&origins->paths, path);
    return number == NOT_FOUND ? NULL : &origins->entries.at[number];
}

kin_proto mixin_of(const kin_world *world, kin_proto proto, uint32_t index) {
    const index_vec *mixins = &world->state.store.protos.at[proto.bits].mixins;
    return (kin_proto){index < mixins->count ? mixins->at[index] : 0};
}

bool is_edited_in_play(const kin_world *world, kin_proto proto, const char *component) {
    const store *store = &world->state.store;
    return groups_edit(&store->protos.at[proto.bits].play,
                       names_find(&store->schema.component_names, component));
}

const char *next_touched(const kin_world *world, kin_entity entity, const char *name,
                         uint32_t *leaf) {
    const store *store = &world->state.store;
    uint32_t number = names_find(&store->schema.component_names, name), slot = kin_slot(entity);
    if (number == NOT_FOUND || store_ownership(store, slot, number) != OWNS_COPIED) return NULL;
    const component *component = store_component(store, number);
    for (; *leaf < component->type->leaf_count; ++*leaf)
        if (store_touched(store, slot, number, *leaf))
            return component->leaves[(*leaf)++].path + strlen(name) + 1;
    return NULL;
}

const char *touched_text(buffer *text, const kin_world *world, kin_entity entity,
                         const char *name) {
    buffer_cut(text, 0);
    uint32_t leaf = 0;
    for (const char *field; (field = next_touched(world, entity, name, &leaf));)
        buffer_printf(text, "%s%s", text->size ? ", " : "", field);
    return buffer_string(text);
}

proto_traits traits_of(const kin_world *world, kin_proto which) {
    const proto *proto = &world->state.store.protos.at[which.bits];
    return (proto_traits){proto->order, proto->secret, proto->unique};
}

const char *used_layer(const kin_world *world, kin_entity level, uint32_t index) {
    const grid *cells = level_grid(&world->state, level);
    for (const grid_layer *layer = cells ? cells->layers : NULL; layer; layer = layer->next)
        if (!layer_is_blank(layer, 0, grid_area(cells)) && index-- == 0) return layer->id;
    return NULL;
}

const char *true_name_of(const kin_world *world, kin_proto proto) {
    const Name *name = row_find(world->state.store.protos.at[proto.bits].truth, KIN_ID_Name);
    return name ? kin_string(world, name->text) : "";
}

const char *pool_of(const kin_world *world, kin_proto proto) {
    const store *store = &world->state.store;
    uint32_t wearer = proto.bits ? proto_wearer(store, proto.bits) : 0;
    return wearer ? kin_string(world, store->protos.at[wearer].look->pool) : "";
}

const char *map_of(const kin_world *world, kin_entity level) {
    return level_map_id(&world->state, level);
}
