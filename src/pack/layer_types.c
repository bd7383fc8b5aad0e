/* The "layers" section: the type of each further grid that a level has. */
#include "pack/sections.h"

void layer_type_read(reading *reading, state *state, uint32_t number, const json_node *node,
                     bool patch) {
    (void)patch; /* a patch is an object, which is refused */
    const names tags = type_tag_names();
    const char *name = json_string_of(node);
    uint32_t tag = name ? names_find_loosely(&tags, name) : NOT_FOUND;
    if (tag != NOT_FOUND && TYPE_BIT(tag) & LAYER_TAGS)
        state->layers.tags.at[number] = (type_tag)reading_reference(reading, node, &tags, "type");
    else
        reading_unwanted(reading, node, "a layer",
                         "\"bool\", \"proto\" or a type of number, such as \"u8\" or \"f32\"");
}

void layer_type_write(writing *writing, const state *state, uint32_t number) {
    json_string(writing->json, type_tag_name(state->layers.tags.at[number]));
}
