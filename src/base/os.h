/* Every call to the operating system. A port adds a file like os_posix.c and os_windows.c.
 * A call that returns false leaves its cause for os_last_error() and os_last_cause(), until the
 * thread's next call here or to the allocator. */
#ifndef BASE_OS_H
#define BASE_OS_H

#include "base/heap.h"

typedef struct os_message {
    char text[128];
} os_message;

/* The causes of failure that callers treat apart. */
typedef enum os_cause {
    OS_CAUSE_OTHER,
    OS_CAUSE_MISSING,
    OS_CAUSE_EXISTS,
    OS_CAUSE_LINK_LOOP
} os_cause;

INTERNAL os_message os_last_error(void);
INTERNAL os_cause os_last_cause(void);

/* ---- Open files ------------------------------------------------------------------------------ */

typedef struct os_file {
#ifdef _WIN32
    void *handle;
#else
    int descriptor;
#endif
} os_file;

typedef enum os_type { OS_TYPE_OTHER, OS_TYPE_FILE, OS_TYPE_FOLDER, OS_TYPE_LINK } os_type;

typedef struct os_info {
    os_type type;
    uint64_t size;
    uint64_t device, inode; /* together, the file's identity */
    uint32_t permissions, owner, group;
    int64_t modified; /* in seconds, by the file system's clock */
} os_info;

static inline bool os_same_file(const os_info *a, const os_info *b) {
    return a->device == b->device && a->inode == b->inode;
}

/* Both open a file to read it. The second does not wait for a pipe to have a writer. */
INTERNAL bool os_open(const char *path, os_file *file);
INTERNAL bool os_open_at_once(const char *path, os_file *file);

/* Makes a new file to write. Fails with OS_CAUSE_EXISTS if anything has that name, even a link. */
INTERNAL bool os_create(const char *path, uint32_t permissions, os_file *file);

/* Opens a file only to lock it. It follows no link, and does not wait for a pipe. */
INTERNAL bool os_open_to_lock(const char *path, os_file *file);

typedef enum os_lock_result { OS_LOCK_FAILED, OS_LOCK_HELD, OS_LOCK_UNSUPPORTED } os_lock_result;

/* Waits until no other opening of the file, in any thread or process, holds its lock. The lock
 * lasts until `file` and its duplicates are closed, or the process ends. */
INTERNAL os_lock_result os_lock(os_file file);

INTERNAL bool os_duplicate(os_file file, os_file *copy);
INTERNAL bool os_file_info(os_file file, os_info *info);

/* Both read `size` bytes, or fewer only at the end of the file. */
INTERNAL bool os_read(os_file file, char *bytes, size_t size, size_t *got);
INTERNAL bool os_read_at(os_file file, uint64_t offset, char *bytes, size_t size, size_t *got);

/* Writes all of the bytes. */
INTERNAL bool os_write(os_file file, const char *bytes, size_t size);

/* Gives the file the permissions, access list, owner and group of the one at `path`, as far as the
 * system allows. Its owner can always read it. False only if memory runs out. */
INTERNAL bool os_copy_access(heap *heap, os_file file, const char *path, const os_info *from);

/* Returns once the content is on the disk. */
INTERNAL bool os_sync(os_file file);

/* False if written data may be lost. The file is closed either way. */
INTERNAL bool os_close(os_file file);

/* Closes a file whose content does not matter, and keeps the cause of an earlier failure. */
INTERNAL void os_abandon(os_file file);

/* ---- Names ----------------------------------------------------------------------------------- */

static inline bool os_is_separator(char byte) {
#ifdef _WIN32
    if (byte == '\\') return true;
#endif
    return byte == '/';
}

/* The length of the drive that begins `path`, as in "C:save.json"; or 0. */
static inline size_t os_drive_length(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':') return 2;
#endif
    (void)path;
    return 0;
}

/* What `path` leads to, and what `path` itself is, which may be a symbolic link. */
INTERNAL bool os_path_info(const char *path, os_info *info);
INTERNAL bool os_name_info(const char *path, os_info *info);

enum { OS_MAX_PATH = 4096 };

/* Where a symbolic link points, with a NUL. */
INTERNAL bool os_read_link(const char *path, char target[OS_MAX_PATH]);

/* Gives a file a second name. Not all file systems can. */
INTERNAL bool os_link(const char *existing, const char *name);

/* Replaces `to` in one step. */
INTERNAL bool os_rename(const char *from, const char *to);

INTERNAL bool os_make_folder(const char *path);

/* Succeeds if there is no such file. */
INTERNAL bool os_remove(const char *path);

/* ---- Folders --------------------------------------------------------------------------------- */

typedef struct os_folder {
    void *stream;
} os_folder;

INTERNAL bool os_folder_open(const char *path, os_folder *folder);

/* `name` gets the next entry, which lasts until the next call, or NULL after the last. */
INTERNAL bool os_folder_next(os_folder folder, const char **name);

/* Keeps the cause of an earlier failure. */
INTERNAL void os_folder_close(os_folder folder);

/* Returns once the folder's entries are on the disk, where the system can promise that. */
INTERNAL bool os_folder_sync(const char *path);

/* ---- The process ----------------------------------------------------------------------------- */

/* A number that is unlikely to be the same in two processes, even on two machines. */
INTERNAL uint64_t os_process_stamp(void);

/* ---- Numbers as text ------------------------------------------------------------------------- */

typedef struct os_locale {
    void *entered, *previous;
    bool failed; /* the decimal point is still the program's own */
} os_locale;

/* Between these, this thread prints and reads numbers as the C locale does. Pairs may nest. They
 * cost next to nothing in a locale whose decimal point is already a full stop. */
INTERNAL os_locale os_locale_enter(void);
INTERNAL void os_locale_leave(os_locale locale);

#endif
