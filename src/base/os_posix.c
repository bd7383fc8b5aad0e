/* POSIX, and flock(), whose locks keep threads apart as well as processes. */
#undef _GNU_SOURCE /* it would select another strerror_r() */

#include "base/os.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Some systems refuse to move more than INT_MAX bytes in one call. */
enum { LARGEST_TRANSFER = 1 << 30 };

os_message os_last_error(void) {
    int cause = errno;
    os_message message = {""};
    if (strerror_r(cause, message.text, sizeof message.text) != 0)
        (void)snprintf(message.text, sizeof message.text, "system error %d", cause);
    errno = cause;
    return message;
}

os_cause os_last_cause(void) {
    if (errno == ENOENT || errno == ENOTDIR) return OS_CAUSE_MISSING;
    if (errno == ELOOP) return OS_CAUSE_LINK_LOOP;
    return errno == EEXIST ? OS_CAUSE_EXISTS : OS_CAUSE_OTHER;
}

static bool interrupted(ssize_t result) {
    return result < 0 && errno == EINTR;
}

/* Whether the file system has no such operation, as opposed to having failed at it. */
static bool unsupported(void) {
    return errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
}

/* ---- Open files ------------------------------------------------------------------------------ */

static bool open_with(const char *path, int flags, uint32_t permissions, os_file *file) {
    do file->descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, (mode_t)permissions);
    while (interrupted(file->descriptor));
    return file->descriptor >= 0;
}

bool os_open(const char *path, os_file *file) {
    return open_with(path, O_RDONLY, 0, file);
}

bool os_open_at_once(const char *path, os_file *file) {
    return open_with(path, O_RDONLY | O_NONBLOCK, 0, file);
}

bool os_create(const char *path, uint32_t permissions, os_file *file) {
    return open_with(path, O_WRONLY | O_CREAT | O_EXCL, permissions, file);
}

bool os_open_to_lock(const char *path, os_file *file) {
    /* NFS locks only what is open for writing, but the file may be read-only. */
    return open_with(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK, 0, file) ||
           (errno == EACCES && open_with(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, 0, file));
}

os_lock_result os_lock(os_file file) {
    int result;
    do result = flock(file.descriptor, LOCK_EX);
    while (interrupted(result));
    if (result == 0) return OS_LOCK_HELD;
    return unsupported() || errno == ENOLCK ? OS_LOCK_UNSUPPORTED : OS_LOCK_FAILED;
}

bool os_duplicate(os_file file, os_file *copy) {
    copy->descriptor = fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0);
    return copy->descriptor >= 0;
}

static os_type type_of(mode_t mode) {
    if (S_ISREG(mode)) return OS_TYPE_FILE;
    if (S_ISDIR(mode)) return OS_TYPE_FOLDER;
    return S_ISLNK(mode) ? OS_TYPE_LINK : OS_TYPE_OTHER;
}

static bool describe_file(const struct stat *status, os_info *info) {
    *info = (os_info){.type = type_of(status->st_mode),
                      .size = (uint64_t)status->st_size,
                      .device = (uint64_t)status->st_dev,
                      .inode = (uint64_t)status->st_ino,
                      .permissions = status->st_mode & 0777U,
                      .owner = status->st_uid,
                      .group = status->st_gid,
                      .modified = status->st_mtime};
    return true;
}

bool os_file_info(os_file file, os_info *info) {
    struct stat status;
    return fstat(file.descriptor, &status) == 0 && describe_file(&status, info);
}

static size_t transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER;
}

/* With no `offset`, reads from where the last read ended. */
static bool read_fully(os_file file, const uint64_t *offset, char *bytes, size_t size,
                       size_t *got) {
    for (*got = 0; *got < size;) {
        size_t part = transfer_size(size - *got);
        ssize_t count = offset ? pread(file.descriptor, bytes + *got, part, (off_t)(*offset + *got))
                               : read(file.descriptor, bytes + *got, part);
        if (interrupted(count)) continue;
        if (count <= 0) return count == 0;
        *got += (size_t)count;
    }
    return true;
}

bool os_read(os_file file, char *bytes, size_t size, size_t *got) {
    return read_fully(file, NULL, bytes, size, got);
}

bool os_read_at(os_file file, uint64_t offset, char *bytes, size_t size, size_t *got) {
    return read_fully(file, &offset, bytes, size, got);
}

bool os_write(os_file file, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file.descriptor, bytes + done, transfer_size(size - done));
        if (interrupted(count)) continue;
        if (count == 0) errno = ENOSPC;
        if (count <= 0) return false;
        done += (size_t)count;
    }
    return true;
}

/* False if the file is left with another access list than the one at `path` has. */
static bool copy_access_list(heap *heap, os_file file, const char *path) {
#ifdef __linux__
    const char *name = "system.posix_acl_access";
    ssize_t size = getxattr(path, name, NULL, 0);
    /* A new file takes a list from its folder, even if the old one had none. */
    if (size < 0 && errno == ENODATA)
        return fremovexattr(file.descriptor, name) == 0 || errno == ENODATA || unsupported();
    if (size < 0) return unsupported();
    char *list = heap_resize(heap, NULL, (size_t)size, 1);
    bool copied = list && getxattr(path, name, list, (size_t)size) == size &&
                  fsetxattr(file.descriptor, name, list, (size_t)size, 0) == 0;
    heap_free(heap, list);
    return copied;
#else
    (void)heap, (void)file, (void)path;
    return true;
#endif
}

bool os_copy_access(heap *heap, os_file file, const char *path, const os_info *from) {
    /* Only the superuser can give a file away, and only a group's member can give it that group.
     * No other group gets more than everyone had. */
    bool same_group = fchown(file.descriptor, from->owner, from->group) == 0 ||
                      fchown(file.descriptor, (uid_t)-1, from->group) == 0;
    /* With a list, the group's bits are the most that any entry gives, not what the group has. */
    bool same_list = copy_access_list(heap, file, path);
    uint32_t allowed = same_group && same_list ? 0777U : 0707U | (from->permissions & 07U) << 3;
    (void)fchmod(file.descriptor, (mode_t)(from->permissions & allowed) | S_IRUSR);
    return !heap->failed;
}

bool os_sync(os_file file) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync() stops at the drive's cache. Not every file system there can go further. */
    if (fcntl(file.descriptor, F_FULLFSYNC) == 0) return true;
    if (errno == EIO || errno == ENOSPC) return false;
#endif
    int result;
    do result = fsync(file.descriptor);
    while (interrupted(result));
    return result == 0 || unsupported();
}

bool os_close(os_file file) {
    /* An interrupted close() has freed the descriptor, which another thread may hold by now. */
    return close(file.descriptor) == 0 || errno == EINTR;
}

void os_abandon(os_file file) {
    int cause = errno;
    (void)close(file.descriptor);
    errno = cause;
}

/* ---- Names ----------------------------------------------------------------------------------- */

bool os_path_info(const char *path, os_info *info) {
    struct stat status;
    return stat(path, &status) == 0 && describe_file(&status, info);
}

bool os_name_info(const char *path, os_info *info) {
    struct stat status;
    return lstat(path, &status) == 0 && describe_file(&status, info);
}

bool os_read_link(const char *path, char target[OS_MAX_PATH]) {
    ssize_t length = readlink(path, target, OS_MAX_PATH);
    if (length == OS_MAX_PATH) errno = ENAMETOOLONG;
    if (length < 0 || length == OS_MAX_PATH) return false;
    target[length] = '\0';
    return true;
}

bool os_link(const char *existing, const char *name) {
    return link(existing, name) == 0;
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return unlink(path) == 0 || errno == ENOENT;
}

/* ---- Folders --------------------------------------------------------------------------------- */

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_folder_open(const char *path, os_folder *folder) {
    folder->stream = opendir(path);
    return folder->stream != NULL;
}

bool os_folder_next(os_folder folder, const char **name) {
    errno = 0;
    const struct dirent *entry = readdir(folder.stream);
    *name = entry ? entry->d_name : NULL;
    return entry || errno == 0;
}

void os_folder_close(os_folder folder) {
    int cause = errno;
    (void)closedir(folder.stream);
    errno = cause;
}

bool os_folder_sync(const char *path) {
    os_file folder;
    /* A folder that can be written but not read cannot be opened to sync it. */
    if (!open_with(path, O_RDONLY | O_DIRECTORY, 0, &folder)) return errno == EACCES;
    bool synced = os_sync(folder);
    os_abandon(folder);
    return synced;
}

/* ---- The process ----------------------------------------------------------------------------- */

uint64_t os_process_stamp(void) {
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)getpid() << 40 ^ (uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec;
}

/* ---- Numbers as text ------------------------------------------------------------------------- */

os_locale os_locale_enter(void) {
    const char *point = nl_langinfo(RADIXCHAR);
    if (point[0] == '.' && point[1] == '\0') return (os_locale){0};
    /* In glibc and musl the C locale is a constant, so this allocates nothing and cannot fail. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return (os_locale){.failed = true};
    return (os_locale){.entered = plain, .previous = uselocale(plain)};
}

void os_locale_leave(os_locale locale) {
    if (!locale.entered) return;
    uselocale(locale.previous);
    freelocale(locale.entered);
}

#endif
