/* What the inspector does to the world. */
#ifndef CLI_INSPECT_ACTIONS_H
#define CLI_INSPECT_ACTIONS_H

#include "cli/inspect/inspector.h"
#include "cli/inspect/targets.h"

/* Fills the sheet for the selected entities, or else for what is under the tree's cursor. */
void action_show(inspector *inspector);

/* Opens the line for the sheet's current row. */
void action_begin_edit(inspector *inspector);

/* Completes the line, where it is one of a set of names. */
void action_complete(inspector *inspector);

/* These take the line, and return false if it is refused. */
bool action_edit(inspector *inspector);
bool action_add(inspector *inspector);
bool action_mix(inspector *inspector); /* or unmixes, by the mode */

/* Removes or reverts the component of the sheet's current row. */
void action_on_component(inspector *inspector, change_verb verb);

/* Takes the current row out of its map, set or list. */
void action_delete(inspector *inspector);

/* Replaces the message. Returns false for an error. */
bool action_say(inspector *inspector, tone tone, const char *format, ...) PRINTF_LIKE(3);

#endif
