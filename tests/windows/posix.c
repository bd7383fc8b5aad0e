#include "windows/posix.h"

#include "base/win32.h"

#include <check.h>
#include <errno.h>
#include <string.h>

#undef fclose

char *mkdtemp(char *pattern) {
    char *tag = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned long number = GetCurrentProcessId() << 8;; number++) {
        snprintf(tag, sizeof "XXXXXX", "%06lx", number & 0xffffff);
        if (mkdir(pattern, 0700) == 0) return pattern;
        if (errno != EEXIST) return NULL;
    }
}

/* ---- Streams in memory ----------------------------------------------------------------------- */

typedef struct memory_stream {
    FILE *file;
    char **text;
    size_t *size;
} memory_stream;

enum { MOST_STREAMS = 8 };
static memory_stream streams[MOST_STREAMS];

static memory_stream *find_stream(const FILE *file) {
    for (int i = 0; i < MOST_STREAMS; i++)
        if (streams[i].file == file) return &streams[i];
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): close_any_stream() writes to it */
FILE *open_memstream(char **text, size_t *size) {
    char folder[MAX_PATH], path[MAX_PATH];
    memory_stream *stream = find_stream(NULL);
    if (!stream || !GetTempPathA(MAX_PATH, folder) || !GetTempFileNameA(folder, "kin", 0, path))
        return NULL;
    *stream = (memory_stream){fopen(path, "w+bD"), text, size}; /* D deletes it at the end */
    return stream->file;
}

int close_any_stream(FILE *stream) {
    memory_stream *found = find_stream(stream);
    if (found) {
        size_t size = *found->size = (size_t)ftell(stream);
        *found->text = calloc(size + 1, 1);
        rewind(stream);
        ck_assert(*found->text && fread(*found->text, 1, size, stream) == size);
        found->file = NULL;
    }
    return fclose(stream);
}

/* ---- Patterns -------------------------------------------------------------------------------- */

int glob(const char *pattern, int flags, const void *on_error, glob_t *found) {
    (void)flags, (void)on_error;
    *found = (glob_t){0};
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return 1;
    int folder = (int)(strrchr(pattern, '/') + 1 - pattern);
    do {
        if (entry.cFileName[0] == '.') continue;
        size_t size = (size_t)folder + strlen(entry.cFileName) + 1;
        char *path = malloc(size);
        char **paths = realloc(found->gl_pathv, (found->gl_pathc + 1) * sizeof *paths);
        ck_assert(path && paths);
        snprintf(path, size, "%.*s%s", folder, pattern, entry.cFileName);
        paths[found->gl_pathc++] = path;
        found->gl_pathv = paths;
    } while (FindNextFileA(search, &entry));
    FindClose(search);
    return !found->gl_pathc;
}

void globfree(glob_t *found) {
    for (size_t i = 0; i < found->gl_pathc; i++) free(found->gl_pathv[i]);
    free(found->gl_pathv);
}
