/* From the bytes of a save to its text. */
#include "base/utf8.h"
#include "save/format.h"

#include <string.h>

/* UTF-16 and UTF-32 have a byte-order mark or a NUL in their first two bytes, but not four NULs. */
static bool is_wide(const char start[4]) {
    return (!start[0] || !start[1] || (unsigned char)start[0] >= 0xfe) &&
           memcmp(start, "\0\0\0", 4) != 0;
}

bool save_decode(report *report, input *input, buffer *text) {
    char start[4] = {'{', '{', '{', '{'};
    if (!input_start(report, input, start, sizeof start)) return false;
    if (!is_wide(start)) return true;
    if (!input_stream(report, input, buffer_write, text) || !utf8_from_wide(text)) return false;
    input_close(input);
    *input = input_from_memory(input->path, text->bytes, text->size);
    return true;
}

enum { TELLING_ZEROS = 16 };

static bool count_zeros(void *user, const char *bytes, size_t size) {
    size_t *run = user;
    for (size_t i = 0; i < size && *run < TELLING_ZEROS; i++) *run = bytes[i] ? 0 : *run + 1;
    return *run < TELLING_ZEROS;
}

bool save_has_zeros(heap *heap, const input *input) {
    report unheard = {.heap = heap};
    size_t run = 0;
    input_stream(&unheard, input, count_zeros, &run);
    report_clear(&unheard);
    return run == TELLING_ZEROS;
}
