/* From the bytes of a save to its text. The reader goes back and forth in that, so a compressed
 * save is expanded into memory. */
#include "base/compress.h"
#include "base/utf8.h"
#include "save/folder.h"
#include "save/format.h"

#include <string.h>

const char *save_path_of(const kin_source *source, buffer *space) {
    if (!source->text) return folder_save_path(source->path, space);
    return source->path ? source->path : "save";
}

/* UTF-16 and UTF-32 have a byte-order mark or a NUL in their first two bytes, but not four NULs. */
static bool is_wide(const char start[4]) {
    return (!start[0] || !start[1] || (unsigned char)start[0] >= 0xfe) &&
           memcmp(start, "\0\0\0", 4) != 0;
}

static bool gather_text(void *user, const char *bytes, size_t size) {
    save_text *text = user;
    text->partial = text->compressed && text->bytes.size >= text->enough;
    return !text->partial && buffer_add(&text->bytes, bytes, size);
}

bool save_decode(report *report, const input *raw, size_t enough, save_text *text) {
    *text = (save_text){.input = *raw, .bytes.heap = report->heap, .enough = enough};
    char start[4] = {'{', '{', '{', '{'};
    if (!input_start(report, raw, start, sizeof start)) return false;
    text->compressed = is_compressed(start);
    if (!text->compressed && !is_wide(start)) return true;
    if (!expand_stream(report, raw, gather_text, text) && !text->partial) return false;
    if (!utf8_from_wide(&text->bytes)) return false;
    text->input = input_from_memory(raw->path, text->bytes.bytes, text->bytes.size);
    return true;
}

enum { TELLING_ZEROS = 16 };

static bool count_zeros(void *user, const char *bytes, size_t size) {
    size_t *run = user;
    for (size_t i = 0; i < size && *run < TELLING_ZEROS; i++) *run = bytes[i] ? 0 : *run + 1;
    return *run < TELLING_ZEROS;
}

bool save_blame_zeros(report *report, const input *input) {
    size_t run = 0;
    if (report->status == KIN_ERR_DAMAGED) input_stream(report, input, count_zeros, &run);
    if (run < TELLING_ZEROS) return false;
    report_clear(report);
    report_error(report, KIN_ERR_DAMAGED, (position){.path = input->path},
                 "the save is damaged: it has zero bytes in place of text, as a crash or a power "
                 "cut can leave");
    return true;
}
