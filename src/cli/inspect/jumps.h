/* Going from one entity or prototype to another, and back. */
#ifndef CLI_INSPECT_JUMPS_H
#define CLI_INSPECT_JUMPS_H

#include "cli/inspect/inspector.h"

/* To what the current row refers to; from a list of referrers, to the field that refers. */
void jump_to_referent(inspector *inspector);

/* To the prototype that the current field comes from, or else to the targets' parent. */
void jump_to_prototype(inspector *inspector);

/* To where the latest jump began. */
void jump_back(inspector *inspector);

/* Between the target's fields and those that refer to it. */
void jump_to_referrers(inspector *inspector);

#endif
