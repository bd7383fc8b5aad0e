/* Warnings where packs overwrite each other, and only the order given decides which wins.
 *
 * What a definition sets is noted as it is read. Each setting is then held against the one that
 * wins, and not against every other, so the work follows the size of the packs; and a pack that
 * comes after two others can settle their clash. */
#ifndef PACK_CLASHES_H
#define PACK_CLASHES_H

#include "pack/definitions.h"

/* Start one with its first two members. */
typedef struct clash_finder {
    load_order *order;
    reading *reading;
    VEC(struct setting_target) targets;
    VEC(struct setting) settings; /* in the order in which they apply */
    hashmap numbers;              /* of the targets */
    arena arena;
} clash_finder;

/* Notes what a definition sets. `node` is its tree. `edits` are the groups that it has added to a
 * prototype, or NULL for any other sort of definition. */
INTERNAL void clashes_note(clash_finder *finder, const definition *definition,
                           const json_node *node, const edit_list *edits);

/* Warns of the clashes among all that was noted, and frees it. */
INTERNAL void clashes_finish(clash_finder *finder);

#endif
