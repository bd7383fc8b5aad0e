/* Compression with zstd, if the build defines KIN_HAVE_ZSTD. Its contexts come from malloc(), since
 * its stable interface takes no allocator. */
#ifndef BASE_COMPRESS_H
#define BASE_COMPRESS_H

#include "base/files.h"

/* Data may expand to this much and this many times its size. What we compress always fits. */
enum { EXPANSION_ALLOWANCE = 16 << 20, EXPANSION_RATIO = 128 };

/* Gives `write` what `produce` makes, compressed. Without zstd it reports KIN_ERR_VERSION. If
 * `write` fails, it returns false and reports nothing. */
INTERNAL bool compress_stream(report *report, producer *produce, void *user, kin_write_fn *write,
                              void *sink);

/* Whether data with these first bytes is compressed. No JSON text begins so. */
INTERNAL bool is_compressed(const char start[4]);

/* input_stream(), expanding the input if it is compressed. Reports KIN_ERR_DAMAGED, KIN_ERR_LIMIT
 * for data that expands too far, and KIN_ERR_VERSION without zstd. */
INTERNAL bool expand_stream(report *report, const input *input, kin_write_fn *write, void *sink);

/* Adds a block of JSON text to `out`: compressed, or without zstd as it is. False if memory runs
 * out, and `out` may then have a part of it. */
INTERNAL bool compress_block(const char *text, size_t size, buffer *out);

/* Adds the text of either kind of block to `out`. Messages call the block `name`. */
static inline bool expand_block(report *report, const char *name, const char *bytes, size_t size,
                                buffer *out) {
    input block = input_from_memory(name, bytes, size);
    return expand_stream(report, &block, buffer_write, out);
}

#endif
