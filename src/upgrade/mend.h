/* Making old edits bear new data. What the data alone defines is valid, so whatever is wrong with a
 * prototype comes of edits that play has made or the world has kept. Each change has a warning.
 * False means that memory, or the budget, ran out. */
#ifndef UPGRADE_MEND_H
#define UPGRADE_MEND_H

#include "store/store.h"

/* ---- Groups ---------------------------------------------------------------------------------- */

/* Takes out the edit at `index`, at any depth, with all that is nested in it. */
INTERNAL void edits_erase(edit_list *edits, uint32_t index);

/* Puts the edits of another list's group in place of those that the group at `head` has for the
 * same leaves. */
INTERNAL bool group_override(const value_context *context, edit_list *edits, uint32_t head,
                             const edit *other);

/* Applies the group at `head`, which is no REMOVE, to `value`. On the way, a relative edit whose
 * result does not fit becomes the value at the edge, and any other that fails is dropped. */
INTERNAL bool mend_group(store *store, const char *subject, edit_list *edits, uint32_t head,
                         void *value);

/* Makes a look's or an entry's edits, which have one group for each component, suit a row: none
 * fails, breaks a bound, or removes what the kind requires. */
INTERNAL bool mend_layer(store *store, const char *subject, edit_list *edits, const row *row);

/* The warnings of a value that is held within its bounds, and of a removal that is undone. */
INTERNAL void warn_of_bound(store *store, const char *subject, const leaf *leaf, const void *value,
                            const void *held);
INTERNAL void warn_of_removal(store *store, const char *subject, const kind *kind,
                              uint32_t component);

/* ---- Prototypes ------------------------------------------------------------------------------ */

/* Mends every prototype of a store that has no cycles, and whose entities have no prototypes yet.
 * The caller then resolves. */
INTERNAL bool mend_protos(store *store);

#endif
