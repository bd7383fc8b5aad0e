/* The inspector's state, and what each key does to it. It knows nothing of terminals. */
#ifndef CLI_INSPECT_INSPECTOR_H
#define CLI_INSPECT_INSPECTOR_H

#include "cli/inspect/keys.h"
#include "cli/inspect/line.h"
#include "cli/inspect/sheet.h"
#include "cli/inspect/tree_view.h"

#include <sys/types.h>

typedef enum inspector_mode {
    MODE_BROWSE,
    MODE_HELP,
    MODE_DETAILS,
    MODE_CONFIRM_QUIT,
    MODE_SEARCH, /* this one and the rest take a line */
    MODE_EDIT,
    MODE_ADD,
    MODE_MIX,
    MODE_UNMIX,
    MODE_SAVE_AS
} inspector_mode;

typedef enum tone { TONE_PLAIN, TONE_WARNING, TONE_ERROR } tone;

/* Enough to tell that a file has been replaced or edited. */
typedef struct file_stamp {
    ino_t inode;
    off_t size;
    time_t modified;
} file_stamp;

/* Where a jump began. */
typedef struct bookmark {
    kin_subject subject;
    uint32_t row;
    bool in_sheet, of_referrers;
} bookmark;

/* It points into itself, so it must not move. */
typedef struct inspector {
    kin_world *world;
    heap heap;
    viewer viewer;
    buffer path;
    file_stamp stamp;

    tree_view entities, prototypes;
    tree_view *tree; /* the one on show */
    sheet sheet;
    bool in_sheet; /* the keys go to the sheet, not to the tree */
    uint32_t leap; /* how many rows Page Down moves; the view sets it */

    VEC(bookmark) bookmarks;

    buffer details;    /* the lines of MODE_DETAILS */
    uint32_t page_top; /* the first row on show of those or of the help; the view bounds it */

    inspector_mode mode;
    line line;
    buffer message; /* lasts until the next key */
    tone tone;
    bool unsaved, done;
} inspector;

/* False if memory runs out; it must be freed all the same. */
bool inspector_init(inspector *inspector, kin_world *world, kin_allocator allocator,
                    const char *path);
void inspector_free(inspector *inspector);

void inspector_press(inspector *inspector, int key);

#endif
