/* For the commands that are about definitions, and so look behind the public interface. */
#ifndef CLI_DEFINITIONS_H
#define CLI_DEFINITIONS_H

#include "api/reflect.h"
#include "cli/output.h"

static inline const store *store_of(const kin_world *world) {
    return &world->state.store;
}

/* JSON in a world's terms, spaced for people. It points into itself, so it must not be copied. */
typedef struct json_output {
    json_writer json;
    writing writing;
} json_output;

/* Replaces the content of `text`, on one line. It ends with json_flush(). */
static inline writing *output_to_text(json_output *output, const store *store, buffer *text) {
    buffer_cut(text, 0);
    json_start(&output->json, buffer_write, text, (json_style){.spaced = true});
    output->writing = (writing){.context = store_context(store), .json = &output->json};
    output->writing.context.heap = text->heap;
    return &output->writing;
}

/* Appends the components that a prototype has under any look. */
static inline void add_true_components(viewer *viewer, uint32_t proto, word_vec *components) {
    const store *store = store_of(viewer->world);
    ROW_EACH (entry, store->protos.at[proto].truth)
        (void)vec_push(viewer->heap, components, store_component(store, entry->component)->name);
}

/* One of those; zero if it has none, or the world has no such component. */
static inline kin_value true_value(const kin_world *world, uint32_t proto, const char *component) {
    const store *store = store_of(world);
    uint32_t number = names_find(&store->schema.component_names, component);
    const void *value =
        number == NOT_FOUND ? NULL : row_find(store->protos.at[proto].truth, number);
    if (!value) return (kin_value){0};
    return (kin_value){type_handle(world, store_component(store, number)->type), value};
}

#endif
