/* Replacing a file so that a crash at any step leaves the whole old one or the whole new one. */
#ifndef BASE_REPLACE_H
#define BASE_REPLACE_H

#include "base/files.h"

#define BACKUP_SUFFIX ".bak"

/* Makes `name` that of a backup of `path`: .bak for the newest, number 1, then .bak2 and so on. */
INTERNAL bool backup_name(buffer *name, const char *path, uint32_t number);

/* A file that is kept aside has this suffix, and then the hash of its content. */
#define UNREADABLE_SUFFIX ".unreadable-"

typedef struct replace_desc {
    const char *path;
    producer *produce; /* streams the new content */
    /* Whether the file at `path` can be read. If memory runs out, it sets `heap->failed`. */
    bool (*is_good)(void *user, const char *path);
    void *user;
    uint32_t backups; /* how many to keep */
} replace_desc;

/* The old file becomes the newest backup. A file that is not good is never a backup and is never
 * erased: it is kept aside, with a warning. False, with a report that names the path, on failure;
 * the file is then the old one, unless only the last sync failed. Writers to one file take turns
 * where there are locks. A symbolic link is followed, and permissions are kept. */
INTERNAL bool replace_file(report *report, const replace_desc *desc);

#endif
