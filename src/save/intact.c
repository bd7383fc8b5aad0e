/* Whether a file on disk is a save that the game could open. Every save asks this of the old one,
 * so a file that is as the writer left it is only hashed. Any other is parsed. */
#include "base/compress.h"
#include "save/format.h"
#include "save/save.h"

#include <stdio.h>
#include <string.h>

/* How the writer ends a save, after all that the checksum covers. */
#define SAVE_ENDING "\"%s\"\n}\n"
enum { ENDING_SIZE = sizeof "\"0123456789abcdef\"\n}\n" - 1 };

/* Line breaks are outside the checksum, so it follows the quotes to see that none splits a token.
 */
typedef struct line_sum {
    hasher *hasher;
    bool quoted, escaped, at_line_start;
    size_t held;
    char ending[ENDING_SIZE]; /* the latest bytes, which are not summed yet */
} line_sum;

static bool has_odd_quotes(const char *bytes, size_t size) {
    enum { LANES = 16 }; /* a fixed count, which compilers turn into vector code */
    unsigned char lanes[LANES] = {0}, odd = 0;
    for (; size >= LANES; bytes += LANES, size -= LANES)
        for (int i = 0; i < LANES; i++) lanes[i] ^= bytes[i] == '"';
    for (int i = 0; i < LANES; i++) odd ^= lanes[i];
    for (size_t i = 0; i < size; i++) odd ^= bytes[i] == '"';
    return odd;
}

static void follow_quotes(line_sum *sum, const char *bytes, size_t size) {
    if (!sum->escaped && !memchr(bytes, '\\', size)) {
        sum->quoted ^= has_odd_quotes(bytes, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        sum->quoted ^= bytes[i] == '"' && !sum->escaped;
        sum->escaped = bytes[i] == '\\' && !sum->escaped;
    }
}

static bool sum_lines(line_sum *sum, const char *line, size_t size) {
    for (const char *end = line + size; line < end;) {
        if (sum->at_line_start && (sum->quoted || !strchr("\"{}[]", *line))) return false;
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        hasher_add(sum->hasher, line, length);
        follow_quotes(sum, line, length);
        sum->at_line_start = newline != NULL;
        line += length + sum->at_line_start;
    }
    return true;
}

static bool sum_all_but_ending(void *user, const char *bytes, size_t size) {
    line_sum *sum = user;
    size_t fresh = size < ENDING_SIZE ? size : ENDING_SIZE;
    size_t kept = sum->held < ENDING_SIZE - fresh ? sum->held : ENDING_SIZE - fresh;
    if (!sum_lines(sum, sum->ending, sum->held - kept) || !sum_lines(sum, bytes, size - fresh))
        return false;
    memmove(sum->ending, sum->ending + sum->held - kept, kept);
    memcpy(sum->ending + kept, bytes + size - fresh, fresh);
    sum->held = kept + fresh;
    return true;
}

static bool is_as_written(report *report, const input *input) {
    line_sum sum = {.hasher = hasher_new(report->heap)};
    char ending[ENDING_SIZE + 1];
    bool summed = sum.hasher && expand_stream(report, input, sum_all_but_ending, &sum);
    if (summed) snprintf(ending, sizeof ending, SAVE_ENDING, checksum_so_far(sum.hasher).text);
    heap_free(report->heap, sum.hasher);
    return summed && memcmp(sum.ending, ending, ENDING_SIZE) == 0;
}

static bool parses_whole(report *report, const input *raw) {
    save_text text;
    bool whole = save_decode(report, raw, SIZE_MAX, &text) && checksum_verify(report, &text.input);
    buffer_free(&text.bytes);
    return whole;
}

bool save_is_intact(heap *heap, const char *path, uint32_t game_version) {
    report unheard = {.heap = heap};
    input raw;
    heading heading = {0};
    uint32_t saved_version = 0;
    bool intact = input_open_regular(&unheard, path, &raw) &&
                  save_peek(&unheard, &raw, &heading, &saved_version) &&
                  (game_version == 0 || saved_version <= game_version) &&
                  (is_as_written(&unheard, &raw) || parses_whole(&unheard, &raw));
    input_close(&raw);
    heading_free(heap, &heading);
    report_clear(&unheard);
    return intact;
}
