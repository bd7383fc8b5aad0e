/* Reading and writing the definitions that data files and saves have in common. By the time any is
 * read, every id is known and the schema is whole. */
#ifndef PACK_SECTIONS_H
#define PACK_SECTIONS_H

#include "rogue/state.h"

/* Reads a definition, or a patch of it, into the blank or earlier one with this number. The caller
 * has dealt with the "patch" member, which is to be passed over. */
typedef void definition_reader(reading *reading, state *state, uint32_t number,
                               const json_node *node, bool patch);

INTERNAL definition_reader prototype_read, table_read, level_map_read, appearances_read;
INTERNAL definition_reader layer_type_read, legend_read;

/* Writes a definition, patches included. Reading and writing it again gives the same text. */
typedef void definition_writer(writing *writing, const state *state, uint32_t number);

INTERNAL definition_writer table_write, level_map_write, appearances_write, layer_type_write;

/* The parts of prototype_read() that a save's prototypes share. */
typedef enum directive {
    DIRECTIVE_PARENT,
    DIRECTIVE_MIXINS,
    DIRECTIVE_ABSTRACT,
    DIRECTIVE_KIND,
    DIRECTIVE_CONTAINS,
    DIRECTIVE_ORDER,
    DIRECTIVE_SECRET,
    DIRECTIVE_AVAILABLE,
    DIRECTIVE_UNIQUE,
    SHARED_DIRECTIVES
} directive;
#define SHARED_DIRECTIVE_KEYS \
    "parent", "mixins", "abstract", "kind", "contains", "order", "secret", "available", "unique"

INTERNAL void directive_read(reading *reading, state *state, uint32_t number, directive directive,
                             const json_node *node);

/* Appends the edits of an object that has only components and "reset". */
INTERNAL void batch_read(reading *reading, const json_node *node, edit_list *edits);

/* Adds the value of a "contains" to the catalog, and returns it as a proto's `kit`. */
INTERNAL uint32_t kit_read(reading *reading, state *state, const json_node *node);
INTERNAL void kit_write(writing *writing, const state *state, uint32_t kit);

#endif
