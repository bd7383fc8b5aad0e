/* Every call to the operating system. A port rewrites os.c and nothing else.
 * A call that returns false leaves its cause for os_last_error() and os_last_fault(), until the
 * thread's next call here or to the allocator. */
#ifndef BASE_OS_H
#define BASE_OS_H

#include "base/heap.h"

typedef struct os_message {
    char text[128];
} os_message;

/* The causes of failure that callers treat apart. */
typedef enum os_fault {
    OS_FAULT_OTHER,
    OS_FAULT_MISSING,
    OS_FAULT_EXISTS,
    OS_FAULT_LINK_LOOP
} os_fault;

os_message os_last_error(void);
os_fault os_last_fault(void);

/* ---- Open files ------------------------------------------------------------------------------ */

typedef struct os_file {
    int descriptor;
} os_file;

typedef enum os_type { OS_TYPE_OTHER, OS_TYPE_FILE, OS_TYPE_FOLDER, OS_TYPE_LINK } os_type;

typedef struct os_info {
    os_type type;
    uint64_t size;
    uint64_t device, inode; /* together, the file's identity */
    uint32_t permissions, owner, group;
} os_info;

static inline bool os_same_file(const os_info *a, const os_info *b) {
    return a->device == b->device && a->inode == b->inode;
}

bool os_open(const char *path, os_file *file);

/* Makes a new file to write. Fails with OS_FAULT_EXISTS if anything has that name, even a link. */
bool os_create(const char *path, uint32_t permissions, os_file *file);

/* Opens a file only to lock it. It follows no link, and does not wait for a pipe. */
bool os_open_to_lock(const char *path, os_file *file);

/* Waits until no other opening of the file, in any thread or process, holds its lock. The lock
 * lasts until `file` and its duplicates are closed, or the process ends. On a file system
 * without locks it succeeds at once. */
bool os_lock(os_file file);

bool os_duplicate(os_file file, os_file *copy);
bool os_file_info(os_file file, os_info *info);

/* Both read `size` bytes, or fewer only at the end of the file. */
bool os_read(os_file file, char *bytes, size_t size, size_t *got);
bool os_read_at(os_file file, uint64_t offset, char *bytes, size_t size, size_t *got);

/* Writes all of the bytes. */
bool os_write(os_file file, const char *bytes, size_t size);

/* Gives the file another's permissions, owner and group, as far as the system allows. */
void os_copy_access(os_file file, const os_info *from);

/* Returns once the content is on the disk. */
bool os_sync(os_file file);

/* False if written data may be lost. The file is closed either way. */
bool os_close(os_file file);

/* Closes a file whose content does not matter, and keeps the cause of an earlier failure. */
void os_abandon(os_file file);

/* ---- Names ----------------------------------------------------------------------------------- */

/* What `path` leads to, and what `path` itself is, which may be a symbolic link. */
bool os_path_info(const char *path, os_info *info);
bool os_name_info(const char *path, os_info *info);

enum { OS_MAX_PATH = 4096 };

/* Where a symbolic link points, with a NUL. */
bool os_read_link(const char *path, char target[OS_MAX_PATH]);

/* Gives a file a second name. Not all file systems can. */
bool os_link(const char *existing, const char *name);

/* Replaces `to` in one step. */
bool os_rename(const char *from, const char *to);

/* Succeeds if there is no such file. */
bool os_remove(const char *path);

/* ---- Folders --------------------------------------------------------------------------------- */

typedef struct os_folder {
    void *stream;
} os_folder;

bool os_folder_open(const char *path, os_folder *folder);

/* `name` gets the next entry, which lasts until the next call, or NULL after the last. */
bool os_folder_next(os_folder folder, const char **name);

/* Keeps the cause of an earlier failure. */
void os_folder_close(os_folder folder);

/* Returns once the folder's entries are on the disk, where the system can promise that. */
bool os_folder_sync(const char *path);

/* ---- Numbers as text ------------------------------------------------------------------------- */

typedef struct os_locale {
    void *entered, *previous;
} os_locale;

/* Between these, this thread prints and reads numbers as the C locale does. Pairs may nest. They
 * cost next to nothing in a locale whose decimal point is already a full stop. */
os_locale os_locale_enter(void);
void os_locale_leave(os_locale locale);

#endif
