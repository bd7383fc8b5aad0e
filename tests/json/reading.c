#include "reading.h"

#include "support/scratch.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

struct reading reading;

/* The tests' own buffers stay out of the count. */
static heap plain_heap;

static void tap(void *user, const char *bytes, size_t size) {
    if (!buffer_add(user, bytes, size)) ck_abort_msg("out of memory");
}

static void prepare(void) {
    end_reading();
    plain_heap = heap_from((kin_allocator){0});
    reading.heap = heap_from(counter_allocator(&reading.memory));
    reading.report.heap = &reading.heap;
    reading.tapped.heap = reading.messages.heap = &plain_heap;
}

static json_reader *open_reader(enum mode mode) {
    json_options options = {.forgiving = mode == FORGIVING,
                            .status = KIN_ERR_DATA,
                            .tap = tap,
                            .user = &reading.tapped};
    json_open(&reading.reader, &reading.report, &reading.input, options);
    return &reading.reader;
}

json_reader *read_bytes(const char *text, size_t size, enum mode mode) {
    prepare();
    reading.text = malloc(size ? size : 1);
    if (!reading.text) abort();
    memcpy(reading.text, text, size);
    reading.input = input_from_memory("t.json", reading.text, size);
    return open_reader(mode);
}

json_reader *read_text(const char *text, enum mode mode) {
    return read_bytes(text, strlen(text), mode);
}

json_reader *read_from_file(const char *text, size_t size, enum mode mode) {
    prepare();
    const char *path = scratch_write_bytes("t.json", text, size);
    ck_assert(input_open(&reading.report, path, &reading.input));
    ck_assert_ptr_null(reading.input.text);
    reading.input.path = "t.json";
    return open_reader(mode);
}

const char *tapped(void) {
    json_sync(&reading.reader);
    return buffer_string(&reading.tapped);
}

const char *errors(void) {
    buffer_cut(&reading.messages, 0);
    ck_assert(report_render(&reading.report, SEVERITY_ERROR, &reading.messages));
    return buffer_string(&reading.messages);
}

void end_reading(void) {
    if (!reading.report.heap) return;
    json_close(&reading.reader);
    if (!reading.input.text) input_close(&reading.input);
    report_clear(&reading.report);
    buffer_free(&reading.tapped);
    buffer_free(&reading.messages);
    free(reading.text);
    if (reading.memory.live_blocks) ck_abort_msg("the reader leaks");
    memset(&reading, 0, sizeof reading);
}

uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*state ^ (*state >> 32)) * 0xd6e8feb86659fd93U;
    return mixed ^ (mixed >> 32);
}
