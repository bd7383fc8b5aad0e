/* Writing the inspector's world, without overwriting anyone's work unasked. Each call leaves a
 * message, if it has anything to say. */
#ifndef CLI_INSPECT_SAVING_H
#define CLI_INSPECT_SAVING_H

#include "cli/inspect/inspector.h"

/* Notes the state of the file, and mentions changes that an earlier run had to put aside. */
void saving_begin(inspector *inspector);

/* Refuses, once, to replace a file that another program has written meanwhile. */
bool saving_save(inspector *inspector);

/* Saves to the new file that the line names, as do all later saves. */
bool saving_save_as(inspector *inspector);

/* Saves to a new file beside the save, for when there is nobody left to ask. */
void saving_rescue(inspector *inspector);

#endif
