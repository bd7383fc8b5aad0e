/* One call of replace_file(), as replace.c, temporary.c and backups.c share it. */
#ifndef BASE_REPLACEMENT_H
#define BASE_REPLACEMENT_H

#include "base/os.h"
#include "base/replace.h"

typedef struct replacement {
    report *report;
    const replace_desc *desc;
    buffer target;    /* the path, past any symbolic links */
    buffer folder;    /* the target's */
    buffer temporary; /* the name of the new content, until it is the target's */
    buffer staging;   /* a second name of an old file, on its way to being a backup */
    bool has_old;
    os_info old;
    os_file held; /* the temporary file, locked if the file system can */
    os_file out;  /* a duplicate of `held`, so that closing it keeps the lock */
    bool write_failed;
} replacement;

/* These report an error and return false. The second gives the operating system's reason. */
INTERNAL bool replacement_refuse(replacement *job, const char *what, const char *why);
INTERNAL bool replacement_fail(replacement *job, const char *what);

/* The length of a path's folder, with its last slash. */
INTERNAL size_t path_folder_length(const char *path);

/* Makes `name` of a path and a suffix. A file name that would be too long gives up its end. */
INTERNAL bool path_with_suffix(buffer *name, const char *path, const char *suffix);

/* Closes `file`. True if it was `written` in full, and all of that is on the disk. */
INTERNAL bool file_finish(os_file file, bool written);

/* Makes and holds the temporary file, and chooses the staging name. Where there are locks, no other
 * writer goes on until temporary_release(). */
INTERNAL bool temporary_claim(replacement *job);
INTERNAL bool temporary_is_held(const replacement *job);
INTERNAL void temporary_release(replacement *job);

/* Gives the old file a second name, as a backup or aside, so that the target's may be taken. */
INTERNAL bool backups_take_old(replacement *job);

#endif
