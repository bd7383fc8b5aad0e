#include "save/runs.h"

enum { LETTERS = 26, LONGEST_RUN = 10 + 14 /* digits for 32 bits, and letters for 64 */ };

static bool add_run(buffer *text, uint32_t length, uint64_t number) {
    char run[LONGEST_RUN], *end = run + sizeof run, *start = end;
    *--start = (char)('a' + number % LETTERS);
    while (number /= LETTERS) *--start = (char)('A' + number % LETTERS);
    if (length > 1)
        for (; length; length /= 10) *--start = (char)('0' + length % 10);
    return buffer_add(text, start, (size_t)(end - start));
}

bool runs_encode(const uint64_t *numbers, uint32_t count, buffer *text) {
    buffer_cut(text, 0);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && numbers[end] == numbers[start]) end++;
        if (!add_run(text, end - start, numbers[start])) return false;
    }
    return true;
}

/* Reads the digits that count up from `zero`. One too large for a run becomes the greatest. */
static uint64_t read_digits(const char **cursor, char zero, int base) {
    uint64_t value = 0;
    for (; **cursor >= zero && **cursor < zero + base; ++*cursor)
        value = value > UINT64_MAX / LETTERS / LETTERS
                    ? UINT64_MAX
                    : value * (uint64_t)base + (uint64_t)(**cursor - zero);
    return value;
}

const char *runs_decode(const char *text, uint64_t *numbers, uint32_t count, uint64_t most) {
    uint32_t filled = 0;
    while (*text) {
        const char *start = text;
        uint64_t length = read_digits(&text, '0', 10);
        if (text == start) length = 1;
        if (length == 0) return "has a run of no cells";

        uint64_t number = read_digits(&text, 'A', LETTERS);
        if (*text < 'a' || *text > 'z') return "has a run that does not end in a small letter";
        uint64_t last = (uint64_t)(*text++ - 'a');
        if (last > most || number > (most - last) / LETTERS)
            return "has a value that is out of range";
        number = number * LETTERS + last;
        if (length > count - filled) return "has too many cells";
        for (; length; length--) numbers[filled++] = number;
    }
    return filled < count ? "has too few cells" : NULL;
}

/* ---- The cells of layers --------------------------------------------------------------------- */

static bool is_signed_layer(const grid_layer *layer) {
    return layer->tag >= TYPE_I8 && layer->tag <= TYPE_I64;
}

static uint64_t all_bits(const grid_layer *layer) {
    return UINT64_MAX >> (64 - 8 * layer->size);
}

uint64_t run_number_limit(const grid_layer *layer) {
    return layer->tag == TYPE_BOOL ? 1 : all_bits(layer);
}

typedef union cell_bits {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
} cell_bits;

uint64_t run_number_of(const grid_layer *layer, size_t cell) {
    cell_bits value = {.eight = 0};
    memcpy(&value, layer_cell(layer, cell), layer->size);
    uint64_t bits = layer->size == 1   ? value.one
                    : layer->size == 2 ? value.two
                    : layer->size == 4 ? value.four
                                       : value.eight;
    if (!is_signed_layer(layer)) return bits;
    return (bits > all_bits(layer) / 2 ? ~(bits << 1) : bits << 1) & all_bits(layer);
}

void run_number_store(grid_layer *layer, size_t cell, uint64_t code) {
    if (is_signed_layer(layer)) code = code & 1 ? ~(code >> 1) : code >> 1;
    cell_bits value = {.eight = code};
    if (layer->size == 1) value.one = (uint8_t)code;
    if (layer->size == 2) value.two = (uint16_t)code;
    if (layer->size == 4) value.four = (uint32_t)code;
    memcpy(layer_cell(layer, cell), &value, layer->size);
}
