/* An entity's mixins, in words. A function that takes `text` replaces its content and returns its
 * string, which is empty if there is nothing to say. */
#ifndef CLI_MIXINS_H
#define CLI_MIXINS_H

#include "cli/listings.h"

/* "mithril, plus x2, might from @3". */
const char *mixins_text(buffer *text, const kin_world *world, kin_entity entity);

/* "mixin plus", or "mixins might, rage, and a last edit": what edits the field that a path is in.
 * For a component: the mixin that removes it, or that gives it where the prototype does not. */
const char *mixins_behind(buffer *text, const kin_world *world, kin_entity entity,
                          const char *path);

/* A live entity's bare value, as JSON. */
const char *bare_text(buffer *text, viewer *viewer, kin_entity entity, const char *path);

/* These append the components that mixins remove, and those with a bare value of their own. */
void add_mixin_removals(viewer *viewer, kin_entity entity, word_vec *components);
void add_own_bare_values(viewer *viewer, kin_entity entity, word_vec *components);

#endif
