#include "save/touched.h"

static const char *path_within(const component *component, uint32_t leaf) {
    return component->leaves[leaf].path + strlen(component->name) + 1;
}

void touched_write(json_writer *json, const store *store, uint32_t slot, const uint32_t *components,
                   uint32_t count) {
    bool begun = false;
    for (uint32_t i = 0; store->touched.in_use && i < count; i++) {
        if (!store_any_touched(store, slot, components[i])) continue;
        if (!begun) {
            json_key(json, "touched");
            json_begin_object(json);
            begun = true;
        }
        const component *component = store_component(store, components[i]);
        json_key(json, component->name);
        json_begin_array(json);
        for (uint32_t leaf = 0; leaf < component->type->leaf_count; leaf++)
            if (store_touched(store, slot, components[i], leaf))
                json_string(json, path_within(component, leaf));
        json_end_array(json);
    }
    if (begun) json_end_object(json);
}

/* The search begins at `first` and wraps around, so a list that is in order takes one pass. */
static uint32_t find_leaf_from(const component *component, const char *path, uint32_t first) {
    for (uint32_t i = 0, count = component->type->leaf_count; path && i < count; i++)
        if (strcmp(path_within(component, (first + i) % count), path) == 0)
            return (first + i) % count;
    return NOT_FOUND;
}

uint32_t touched_leaf_read(reading *reading, const component *component, const json_node *node,
                           uint32_t first) {
    uint32_t leaf = find_leaf_from(component, json_string_of(node), first);
    if (leaf == NOT_FOUND)
        reading_unwanted(reading, node, component->name, "the path of one of its fields");
    return leaf;
}

static void read_touched_leaves(reading *reading, store *store, uint32_t slot, uint32_t number,
                                const json_node *list) {
    const component *component = store_component(store, number);
    uint32_t next = 0;
    READING_EACH (item, list) {
        uint32_t leaf = touched_leaf_read(reading, component, item, next);
        if (leaf == NOT_FOUND) return;
        store_touch(store, slot, number, leaf);
        next = leaf + 1;
    }
}

void touched_read(reading *reading, store *store, uint32_t slot, const json_node *node) {
    if (!node) return;
    members m = members_of(reading, node, "the schema", &store->schema.component_names, NULL);
    m.noun = "component";
    while (members_next(&m))
        if (store_ownership(store, slot, m.number) == OWNS_COPIED)
            read_touched_leaves(reading, store, slot, m.number, m.node);
        else
            reading_error(reading, reading_key_at(reading, m.node),
                          "only a copy has touched fields, and the entity has no copy of %s",
                          store_component(store, m.number)->name);
}
