#include "base/part.h"

#include "base/compress.h"
#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

part_name part_name_of(uint64_t hash) {
    part_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 PART_SUFFIX, hash);
    return name;
}

const char *part_name_parse(const char *text, uint64_t *hash) {
    if (strspn(text, "0123456789abcdef") != 16 ||
        strncmp(text + 16, PART_SUFFIX, strlen(PART_SUFFIX)) != 0)
        return NULL;
    *hash = strtoull(text, NULL, 16);
    return text + 16 + strlen(PART_SUFFIX);
}

/* A part lasts, so it gives back what its buffer had to spare. */
static bool part_take(heap *heap, uint64_t hash, const buffer *bytes, part *made) {
    *made = (part){hash, heap_copy(heap, bytes->bytes, bytes->size, 1), bytes->size};
    return made->bytes != NULL;
}

bool part_make(heap *heap, const char *text, size_t size, part *made) {
    buffer bytes = {.heap = heap};
    bool ok = compress_block(text, size, &bytes) &&
              part_take(heap, hash_bytes(text, size, 0), &bytes, made);
    buffer_free(&bytes);
    return ok;
}

bool part_expand(report *report, const part *part, buffer *text) {
    return expand_block(report, part_name_of(part->hash).text, part->bytes, part->size, text);
}

static bool gather_bytes(report *report, const char *path, buffer *bytes) {
    input file;
    bool ok =
        input_open_regular(report, path, &file) && input_stream(report, &file, buffer_write, bytes);
    input_close(&file);
    /* A game that hears KIN_ERR_NOT_FOUND starts anew, over the save that needs this part. */
    if (!ok && report->status == KIN_ERR_NOT_FOUND) report->status = KIN_ERR_DAMAGED;
    return ok;
}

/* Text that is not wanted is hashed as it comes, and not kept. */
static bool hash_text(report *report, const char *path, const buffer *bytes, buffer *text,
                      uint64_t *hash) {
    if (text) {
        if (!expand_block(report, path, bytes->bytes, bytes->size, text)) return false;
        *hash = hash_bytes(text->bytes, text->size, 0);
        return true;
    }
    input block = input_from_memory(path, bytes->bytes, bytes->size);
    hasher *hasher = hasher_new(report->heap);
    bool ok = hasher && expand_stream(report, &block, hasher_write, hasher);
    if (ok) *hash = hasher_value(hasher);
    heap_free(report->heap, hasher);
    return ok;
}

bool part_read(report *report, const char *path, uint64_t hash, part *read, buffer *text) {
    buffer bytes = {.heap = report->heap};
    uint64_t found = 0;
    bool ok = gather_bytes(report, path, &bytes) && hash_text(report, path, &bytes, text, &found);
    if (ok && found != hash)
        ok = report_error(
            report, KIN_ERR_DAMAGED, (position){.path = path},
            "this part of the save is cut or altered: its hash is not the one in its name");
    ok = ok && part_take(report->heap, hash, &bytes, read);
    buffer_free(&bytes);
    return ok;
}

void part_free(heap *heap, part *part) {
    heap_free(heap, part->bytes);
    *part = (struct part){0};
}
