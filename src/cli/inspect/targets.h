/* Changing the inspector's targets: one prototype, or any number of entities. */
#ifndef CLI_INSPECT_TARGETS_H
#define CLI_INSPECT_TARGETS_H

#include "cli/listings.h"

typedef enum change_verb {
    CHANGE_SET,
    CHANGE_ADD,
    CHANGE_REMOVE,
    CHANGE_REVERT,
    CHANGE_MIX,
    CHANGE_UNMIX
} change_verb;

typedef struct change {
    change_verb verb;
    const char *component;
    const char *path, *value; /* to set; or the id of a mixin */
} change;

typedef struct change_result {
    bool ok;
    uint32_t count;     /* how many targets have changed */
    kin_entity refuser; /* or none */
} change_result;

/* Sets or removes on those that have the component, adds on those that lack it, or reverts on those
 * that have something to revert. Afterwards kin_warnings() holds this change's alone.
 *
 * If any refuses, kin_error() says why, and the world is loaded again as it was, which ends its
 * names and values. Only a lack of memory for that can leave some changed. */
change_result targets_change(viewer *viewer, const subject_vec *targets, change change);

#endif
