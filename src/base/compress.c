#include "base/compress.h"

#include <inttypes.h>
#include <string.h>

#define SKIPPED_FRAME_MAGIC "\x50\x2a\x4d\x18"

bool is_compressed(const char start[4]) {
    return memcmp(start, "\x28\xb5\x2f\xfd", 4) == 0 || memcmp(start, SKIPPED_FRAME_MAGIC, 4) == 0;
}

#ifdef KIN_HAVE_ZSTD

#include <zstd.h>
#include <zstd_errors.h>

/* A frame's header chooses how much memory its window takes. This is enough for `zstd -19`. */
enum { FILTER_STEP = 64 * 1024, LARGEST_WINDOW_LOG = 24 };

/* Either direction: bytes come in through a callback, and go on to `write` a step at a time. */
typedef struct zstd_filter {
    report *report;
    kin_write_fn *write;
    void *sink;
    char *step;
    uint64_t taken, given;

    ZSTD_CCtx *compressor;

    ZSTD_DCtx *expander;
    position at;
    uint64_t limit; /* on `given` */
    bool inside_frame;
} zstd_filter;

static bool filter_start(zstd_filter *filter, const void *context) {
    heap *heap = filter->report->heap;
    heap->failed |= !context;
    filter->step = context ? heap_resize(heap, NULL, FILTER_STEP, 1) : NULL;
    return filter->step != NULL;
}

static bool filter_give(zstd_filter *filter, size_t size) {
    filter->given += size;
    return size == 0 || filter->write(filter->sink, filter->step, size);
}

/* ---- Compressing ----------------------------------------------------------------------------- */

static bool compress_some(zstd_filter *filter, ZSTD_inBuffer in, ZSTD_EndDirective directive) {
    filter->taken += in.size;
    size_t left;
    do {
        ZSTD_outBuffer out = {filter->step, FILTER_STEP, 0};
        left = ZSTD_compressStream2(filter->compressor, &out, &in, directive);
        filter->report->heap->failed |= ZSTD_isError(left) != 0; /* it has no other cause to fail */
        if (ZSTD_isError(left) || !filter_give(filter, out.pos)) return false;
    } while (directive == ZSTD_e_end ? left != 0 : in.pos < in.size);
    return true;
}

static bool compress_piece(void *filter, const char *bytes, size_t size) {
    return compress_some(filter, (ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_continue);
}

/* Text that shrank too well would be refused on its way back, so frames that every reader skips
 * make up the weight. */
static bool pad_compressed(zstd_filter *filter) {
    enum { FRAME_HEADER = 8, FRAME_CONTENT = 4096 };
    while (filter->taken > EXPANSION_ALLOWANCE + filter->given * EXPANSION_RATIO) {
        memset(filter->step, 0, FRAME_HEADER + FRAME_CONTENT);
        memcpy(filter->step, SKIPPED_FRAME_MAGIC, 4);
        filter->step[5] = FRAME_CONTENT >> 8; /* its size, little-endian */
        if (!filter_give(filter, FRAME_HEADER + FRAME_CONTENT)) return false;
    }
    return true;
}

/* Given the `size`, zstd takes no more memory than that calls for. */
static bool compress_sized(zstd_filter filter, uint64_t size, producer *produce, void *user) {
    filter.compressor = ZSTD_createCCtx();
    bool ok = filter_start(&filter, filter.compressor);
    if (ok) {
        ZSTD_CCtx_setParameter(filter.compressor, ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setPledgedSrcSize(filter.compressor, size);
        ok = produce(user, compress_piece, &filter) &&
             compress_some(&filter, (ZSTD_inBuffer){"", 0, 0}, ZSTD_e_end) &&
             pad_compressed(&filter);
    }
    ZSTD_freeCCtx(filter.compressor);
    heap_free(filter.report->heap, filter.step);
    return ok;
}

bool compress_stream(report *report, producer *produce, void *user, kin_write_fn *write,
                     void *sink) {
    return compress_sized((zstd_filter){.report = report, .write = write, .sink = sink},
                          ZSTD_CONTENTSIZE_UNKNOWN, produce, user);
}

static bool produce_block(void *user, kin_write_fn *write, void *sink) {
    const input *block = user;
    return write(sink, block->text, block->size);
}

bool compress_block(const char *text, size_t size, buffer *out) {
    report silent = {.heap = out->heap};
    input block = input_from_memory(NULL, text, size);
    return compress_sized((zstd_filter){.report = &silent, .write = buffer_write, .sink = out},
                          size, produce_block, &block);
}

/* ---- Expanding ------------------------------------------------------------------------------- */

static bool refuse_expansion(zstd_filter *filter) {
    return report_error(filter->report, KIN_ERR_LIMIT, filter->at,
                        "the compressed data needs more memory than its size allows: at most "
                        "%" PRIu64 " MiB of text, and a window of %d MiB; if you trust it, expand "
                        "it with zstd -d",
                        filter->limit >> 20, 1 << (LARGEST_WINDOW_LOG - 20));
}

static bool fail_expansion(zstd_filter *filter, size_t error) {
    if (ZSTD_getErrorCode(error) == ZSTD_error_frameParameter_windowTooLarge)
        return refuse_expansion(filter);
    filter->report->heap->failed |= ZSTD_getErrorCode(error) == ZSTD_error_memory_allocation;
    return report_error(filter->report, KIN_ERR_DAMAGED, filter->at,
                        "the compressed data is damaged: %s", ZSTD_getErrorName(error));
}

/* zstd takes a frame's last byte only once it has given all of that frame's text. */
static bool expand_piece(void *user, const char *bytes, size_t size) {
    zstd_filter *filter = user;
    for (ZSTD_inBuffer in = {bytes, size, 0}; in.pos < in.size;) {
        ZSTD_outBuffer out = {filter->step, FILTER_STEP, 0};
        size_t result = ZSTD_decompressStream(filter->expander, &out, &in);
        if (ZSTD_isError(result)) return fail_expansion(filter, result);
        if (out.pos > filter->limit - filter->given) return refuse_expansion(filter);
        if (!filter_give(filter, out.pos)) return false;
        filter->inside_frame = result != 0;
    }
    return true;
}

static bool expand_compressed(report *report, const input *input, kin_write_fn *write, void *sink) {
    zstd_filter filter = {.report = report,
                          .write = write,
                          .sink = sink,
                          .expander = ZSTD_createDCtx(),
                          .at = {.path = input->path},
                          .limit = EXPANSION_ALLOWANCE + input_size(input) * EXPANSION_RATIO};
    bool ok = filter_start(&filter, filter.expander);
    if (ok) {
        ZSTD_DCtx_setParameter(filter.expander, ZSTD_d_windowLogMax, LARGEST_WINDOW_LOG);
        ok = input_stream(report, input, expand_piece, &filter) &&
             (!filter.inside_frame ||
              report_error(report, KIN_ERR_DAMAGED, filter.at, "the compressed data is cut short"));
    }
    ZSTD_freeDCtx(filter.expander);
    heap_free(report->heap, filter.step);
    return ok;
}

#else /* ---- Without zstd --------------------------------------------------------------------- \
       */

bool compress_stream(report *report, producer *produce, void *user, kin_write_fn *write,
                     void *sink) {
    (void)produce, (void)user, (void)write, (void)sink;
    return report_fail(report, KIN_ERR_VERSION,
                       "cannot compress: this kindred was built without zstd");
}

bool compress_block(const char *text, size_t size, buffer *out) {
    return buffer_add(out, text, size);
}

static bool expand_compressed(report *report, const input *input, kin_write_fn *write, void *sink) {
    (void)write, (void)sink;
    return report_error(report, KIN_ERR_VERSION, (position){.path = input->path},
                        "this is compressed, and this kindred was built without zstd; expand it "
                        "with zstd -d");
}

#endif

bool expand_stream(report *report, const input *input, kin_write_fn *write, void *sink) {
    char start[4] = {0};
    return input_start(report, input, start, sizeof start) &&
           (is_compressed(start) ? expand_compressed : input_stream)(report, input, write, sink);
}
