/* Replacing a file so that a crash at any step leaves the whole old one or the whole new one. */
#ifndef BASE_REPLACE_H
#define BASE_REPLACE_H

#include "base/report.h"

#define BACKUP_SUFFIX ".bak"

typedef struct replace_desc {
    const char *path;
    /* Streams the new content. False stops the replacement; unless that is because `write` failed,
     * `produce` has reported why. */
    bool (*produce)(void *user, kin_write_fn *write, void *sink);
    /* Whether there is an undamaged file at `path`. If memory runs out, it sets `heap->failed`. */
    bool (*is_good)(void *user, const char *path);
    void *user;
} replace_desc;

/* The old file becomes the backup, unless it is damaged and there is a backup. False, with a
 * report that names the path, on failure; the file is then the old one, unless only the last sync
 * failed. Writers to one file take turns. A symbolic link is followed, and permissions are kept. */
INTERNAL bool replace_file(report *report, const replace_desc *desc);

#endif
