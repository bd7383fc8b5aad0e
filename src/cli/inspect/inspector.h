/* The inspector's state, and what each key does to it. It knows nothing of terminals. */
#ifndef CLI_INSPECT_INSPECTOR_H
#define CLI_INSPECT_INSPECTOR_H

#include "cli/inspect/keys.h"
#include "cli/inspect/line.h"
#include "cli/inspect/outline.h"
#include "cli/inspect/sheet.h"

typedef enum inspector_mode {
    MODE_BROWSE,
    MODE_HELP,
    MODE_CONFIRM_QUIT,
    MODE_SEARCH, /* this one and the rest take a line */
    MODE_EDIT,
    MODE_ADD,
    MODE_SAVE_AS
} inspector_mode;

typedef enum tone { TONE_PLAIN, TONE_WARNING, TONE_ERROR } tone;

/* It points into itself, so it must not move. */
typedef struct inspector {
    kin_world *world;
    heap heap;
    buffer path;

    outline entities, prototypes;
    outline *outline; /* the one on show */
    sheet sheet;
    bool in_sheet; /* the keys go to the sheet, not to the outline */
    uint32_t page; /* how many rows are on show; the view sets it */

    inspector_mode mode;
    line line;
    buffer message; /* lasts until the next key */
    tone tone;
    bool unsaved, done;
} inspector;

/* False if memory runs out; it must be freed all the same. */
bool inspector_init(inspector *inspector, kin_world *world, const char *path);
void inspector_free(inspector *inspector);

void inspector_press(inspector *inspector, int key);

#endif
