#include "base/versions.h"

#include "support/scratch.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

enum { PIECES = 3 };

typedef struct content {
    char version;
    heap *heap;
} content;

static bool produce(void *user, kin_write_fn *write, void *sink) {
    char piece[VERSION_SIZE / PIECES];
    memset(piece, ((content *)user)->version, sizeof piece);
    for (int i = 0; i < PIECES; i++)
        if (!write(sink, piece, sizeof piece)) return false;
    return true;
}

/* It allocates, as a real check does. */
static bool is_good(void *user, const char *path) {
    heap *memory = ((content *)user)->heap;
    void *block = heap_new(memory, 1, 1);
    if (!block) return false;
    heap_free(memory, block);
    return version_at(path) >= 'a';
}

bool save_with_backups(report *log, const char *path, char version, uint32_t backups) {
    content wanted = {version, log->heap};
    return replace_file(log, &(replace_desc){path, produce, is_good, &wanted, backups});
}

bool save_version(report *log, const char *path, char version) {
    return save_with_backups(log, path, version, 1);
}

size_t kept_count(void) {
    glob_t found;
    if (glob(scratch_path("*" UNREADABLE_SUFFIX "*"), 0, NULL, &found) != 0) return 0;
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

char version_at(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return errno == EACCES ? DAMAGED : ABSENT; /* as Windows says of a folder */
    char bytes[VERSION_SIZE + 1];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    if (size != VERSION_SIZE || memcmp(bytes, bytes + 1, size - 1) != 0) return DAMAGED;
    return bytes[0];
}

void plant_version(const char *name, char version) {
    char bytes[VERSION_SIZE];
    memset(bytes, version, sizeof bytes);
    if (version != ABSENT) scratch_write_bytes(name, bytes, version == DAMAGED ? 5 : sizeof bytes);
}

const char *versions_of(const char *name) {
    static char versions[3];
    char backup[300];
    snprintf(backup, sizeof backup, "%s" BACKUP_SUFFIX, name);
    versions[0] = version_at(scratch_path(name));
    versions[1] = version_at(scratch_path(backup));
    return versions;
}
