/* The scanner's two ends: the window on the input, and the outlets for the compact form. */
#include "json/scanner.h"

#include "base/utf8.h"

#include <string.h>

/* ---- The input ------------------------------------------------------------------------------- */

static void fill_window(scanner *scanner) {
    size_t held = (size_t)(scanner->end - scanner->start);
    size_t room = SCANNER_WINDOW - held;
    size_t got = 0;
    if (!os_read_at(scanner->input->file, scanner->start_offset + held, scanner->window + held,
                    room, &got)) {
        report_error(scanner->report, KIN_ERR_IO, (position){.path = scanner->input->path},
                     "cannot read the file: %s", os_last_error().text);
        scanner->failed = true;
        return;
    }
    scanner->end += got;
    scanner->last_window = got < room;
}

size_t scanner_refill(scanner *scanner) {
    size_t left = (size_t)(scanner->end - scanner->at);
    if (scanner->last_window || scanner->failed) return left;
    scanner_flush(scanner);
    scanner->start_offset = scanner_location(scanner).offset;
    if (!scanner->window)
        scanner->window = heap_resize(scanner->report->heap, NULL, SCANNER_WINDOW, 1);
    if (!scanner->window) {
        scanner->failed = true;
        return 0;
    }
    memmove(scanner->window, scanner->at, left);
    scanner->start = scanner->run = scanner->at = scanner->window;
    scanner->end = scanner->window + left;
    if (!scanner->failed) fill_window(scanner);
    return (size_t)(scanner->end - scanner->at);
}

size_t scanner_peek_character(scanner *scanner, uint32_t *character) {
    size_t left = scanner_ahead(scanner, 4);
    return utf8_decode(scanner->at, left, character);
}

static bool window_holds(const scanner *scanner, const input *input, uint64_t offset) {
    return input == scanner->input && scanner->start == scanner->window &&
           offset >= scanner->start_offset &&
           offset - scanner->start_offset <= (uint64_t)(scanner->end - scanner->start);
}

static void move_window(scanner *scanner, const input *input, json_location place) {
    if (input->text) {
        scanner->start = input->text;
        scanner->end = input->text + input->size;
        scanner->start_offset = 0;
        scanner->last_window = true;
        if (place.offset > input->size) place.offset = input->size;
    } else if (!window_holds(scanner, input, place.offset)) {
        scanner->start = scanner->end = "";
        scanner->start_offset = place.offset;
        scanner->last_window = false;
    }
    scanner->input = input;
    scanner->run = scanner->at = scanner->start + (place.offset - scanner->start_offset);
    scanner->line = place.line;
    scanner->column_base = place.offset - place.column;
    scanner->failed = scanner->cut_short = false;
}

void scanner_seek(scanner *scanner, const input *input, json_location place) {
    scanner_flush(scanner);
    move_window(scanner, input, place);
}

void scanner_open(scanner *scanner, report *report, const input *input, json_options options) {
    static const char signature[3] = {'\xef', '\xbb', '\xbf'};
    *scanner = (struct scanner){.report = report, .options = options};
    move_window(scanner, input, (json_location){.line = 1, .column = 1});

    size_t size = sizeof signature;
    if (scanner_ahead(scanner, size) >= size && memcmp(scanner->at, signature, size) == 0) {
        scanner_omit(scanner, size);
        scanner->column_base += size;
    }
}

void scanner_close(scanner *scanner) {
    if (scanner->window) heap_free(scanner->report->heap, scanner->window);
    scanner->window = NULL;
}

/* ---- The compact form ------------------------------------------------------------------------ */

static void add_to_copy(scanner *scanner, const char *bytes, size_t size) {
    buffer *copy = scanner->copy;
    if (size > KIN_MAX_FILE_SIZE - copy->size) {
        report_error(scanner->report, KIN_ERR_LIMIT,
                     scanner_position(scanner, scanner_location(scanner)),
                     "wanted a record of at most %d bytes, found a longer one", KIN_MAX_FILE_SIZE);
        scanner->failed = true;
    } else if (!buffer_add(copy, bytes, size)) {
        scanner->failed = true;
    }
}

void scanner_emit(scanner *scanner, const char *bytes, size_t size) {
    if (scanner->failed) return;
    if (scanner->copy) add_to_copy(scanner, bytes, size);
    if (scanner->options.tap) scanner->options.tap(scanner->options.user, bytes, size);
}
