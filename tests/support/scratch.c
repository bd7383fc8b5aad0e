#include "support/scratch.h"

#include <check.h>
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct kept_string {
    struct kept_string *next;
    char text[];
} kept_string;

static kept_string *kept;
static char *folder;
static pid_t owner; /* a child that the test forks must not remove the folder as it exits */

static char *keep(size_t length) {
    kept_string *string = calloc(1, sizeof *string + length + 1);
    ck_assert_ptr_nonnull(string);
    string->next = kept;
    kept = string;
    return string->text;
}

static char *join(const char *parent, const char *name) {
    size_t length = strlen(parent) + 1 + strlen(name);
    char *path = keep(length);
    snprintf(path, length + 1, "%s/%s", parent, name);
    return path;
}

const char *scratch_folder(void) {
    if (folder) return folder;
    const char *parent = getenv("TMPDIR");
    folder = mkdtemp(join(parent && *parent ? parent : "/tmp", "kindred-test-XXXXXX"));
    ck_assert_msg(folder, "cannot make a scratch folder: %s", strerror(errno));
    if (!owner) ck_assert_int_eq(atexit(scratch_remove), 0);
    owner = getpid();
    return folder;
}

const char *scratch_path(const char *name) {
    return join(scratch_folder(), name);
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t size) {
    char *path = join(scratch_folder(), name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ck_assert_msg(mkdir(path, 0700) == 0 || errno == EEXIST, "cannot make %s", path);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s: %s", path, strerror(errno));
    size_t written = size ? fwrite(bytes, 1, size, file) : 0;
    ck_assert_msg(fclose(file) == 0 && written == size, "cannot write all of %s", path);
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    return scratch_write_bytes(name, text, strlen(text));
}

char *scratch_read(const char *name, size_t *size) {
    const char *path = scratch_path(name);
    struct stat status;
    if (size) *size = 0;
    if (stat(path, &status) != 0) return NULL;

    size_t length = (size_t)status.st_size;
    char *bytes = keep(length);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s: %s", path, strerror(errno));
    size_t got = fread(bytes, 1, length, file);
    ck_assert_msg(fclose(file) == 0 && got == length, "cannot read all of %s", path);
    if (size) *size = length;
    return bytes;
}

size_t scratch_count(void) {
    DIR *listing = opendir(scratch_folder());
    ck_assert_ptr_nonnull(listing);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) count++;
    closedir(listing);
    return count;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    if (remove(path) != 0) rmdir(path); /* Windows's remove() takes no folder */
    return 0;
}

void scratch_remove(void) {
    enum { OPEN_FOLDERS = 16 };
    if (folder && owner == getpid()) nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    folder = NULL;
    while (kept) {
        kept_string *next = kept->next;
        free(kept);
        kept = next;
    }
}
