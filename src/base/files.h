/* Finding and reading files. A function that returns false has reported why, naming the path:
 * KIN_ERR_NOT_FOUND if there is no such file, KIN_ERR_LIMIT if it is too large, else KIN_ERR_IO. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/arena.h"
#include "base/os.h"
#include "base/report.h"

typedef VEC(const char *) path_vec;

/* Appends the data files of a pack to `paths`, with their text in `arena`: `pack` itself if it is
 * not a folder, else each *.json under it, in any letter case, in strcmp() order. It skips hidden
 * files and folders, and follows links without going round in circles. A file that `seen` holds
 * already, under any name, is skipped with a warning, as is a pipe or device in a folder. After
 * an error it still lists all that it can. */
INTERNAL bool files_list(report *report, const char *pack, arena *arena, path_vec *paths,
                         hashmap *seen);

/* Reads a whole file, of at most KIN_MAX_FILE_SIZE bytes, into an empty buffer, which a failure
 * leaves empty. */
INTERNAL bool files_read(report *report, const char *path, buffer *content);

/* Streams some content to `write`. False if that fails, or else after a report. */
typedef bool producer(void *user, kin_write_fn *write, void *sink);

/* Bytes that can be read from any offset, again and again: in memory, or in an open file. */
typedef struct input {
    const char *path; /* for messages */
    const char *text; /* NULL for a file */
    size_t size;      /* of `text` */
    os_file file;
    bool is_open;
    buffer piped; /* owns `text` if the file could not seek and was read whole */
} input;

/* Needs no input_close(). */
static inline input input_from_memory(const char *path, const char *text, size_t size) {
    return (input){.path = path, .text = text ? text : "", .size = size};
}

INTERNAL bool input_open(report *report, const char *path, input *input);

/* For a mere look at a file: it refuses a pipe or a device, which could keep it waiting for ever.
 */
INTERNAL bool input_open_regular(report *report, const char *path, input *input);

/* Gives `write` all the bytes, in pieces. If that fails, it returns false and reports nothing. */
INTERNAL bool input_stream(report *report, const input *input, kin_write_fn *write, void *user);

/* In bytes; 0 if a file's cannot be learnt. */
INTERNAL uint64_t input_size(const input *input);

/* Copies the first `size` bytes, or all of them if there are fewer. */
INTERNAL bool input_start(report *report, const input *input, char *bytes, size_t size);

/* Also takes an input that is zeroed, closed, or failed to open. */
INTERNAL void input_close(input *input);

#endif
